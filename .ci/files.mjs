import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const filesUnder = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

export const isStale = (output, inputs) =>
  !existsSync(output) || inputs.some((input) => statSync(input).mtimeMs > statSync(output).mtimeMs);
