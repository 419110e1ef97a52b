export { toEnglish } from "./english.ts";
export { parseFormula } from "./parse.ts";
export { printFormula } from "./print.ts";
