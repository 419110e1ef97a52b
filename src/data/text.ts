import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../errors.ts";

export const MEGABYTE = 2 ** 20;
/** A little below the longest string that Node can hold. */
const MAX_TEXT_MEGABYTES = 500;
/** For PDDL files and plans, which take far more memory than their text once they are read. */
export const MAX_PDDL_MEGABYTES = 64;

export function refuseLargeFile(file: string, bytes: number, maxMegabytes: number): void {
  if (bytes <= maxMegabytes * MEGABYTE) return;
  throw new InputError(`the file has ${Math.ceil(bytes / MEGABYTE)} MB; the limit is ${maxMegabytes} MB`, { file });
}

export function readBytes(file: string, maxMegabytes: number): Uint8Array {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new InputError("no such file", { file });
  if (stats.isDirectory()) throw new InputError("expected a file, but this is a folder", { file });
  refuseLargeFile(file, stats.size, maxMegabytes);
  return readFileSync(file);
}

/** UTF-8, or what a byte order mark says. */
export function readText(file: string, maxMegabytes = MAX_TEXT_MEGABYTES): string {
  return legacyHookDecode(readBytes(file, maxMegabytes));
}
