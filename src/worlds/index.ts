export { type Generated, generate } from "./generate.ts";
export type { GenerateOptions } from "./options.ts";
