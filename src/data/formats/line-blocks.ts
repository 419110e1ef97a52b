import { closeSync, openSync, readSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../errors.ts";
import { MEGABYTE, refuseLargeFile } from "../text.ts";

const MAX_TABLE_MEGABYTES = 2000;
export const MAX_LINE_BYTES = 32 * MEGABYTE;
/** Small enough that a block's cells die young, which makes collecting them cheap. */
const BLOCK_BYTES = 2 ** 16;
/** All files share it: a block is decoded as soon as it is read. */
const buffer = Buffer.allocUnsafe(BLOCK_BYTES);

function* textBlocks(file: string): Generator<string> {
  const descriptor = openSync(file, "r");
  buffer.fill(0, 0, 4);
  try {
    let count = readSync(descriptor, buffer);
    const decoder = new TextDecoder(getBOMEncoding(buffer) ?? "utf-8", { fatal: true });
    for (; count > 0; count = readSync(descriptor, buffer))
      yield decoder.decode(buffer.subarray(0, count), { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (error instanceof TypeError)
      throw new InputError('this is not UTF-8 text; save it with that encoding (in Excel, as "CSV UTF-8")', { file });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** A text file in blocks of whole lines, each ended by "\n". Tables of signals outgrow the longest string. */
export function* lineBlocks(file: string): Generator<string> {
  refuseLargeFile(file, statSync(file).size, MAX_TABLE_MEGABYTES);
  const withPlainBreaks = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
  let rest = "";
  for (const block of textBlocks(file)) {
    // A "\r" at the very end may be half of a "\r\n".
    const end = 1 + Math.max(block.lastIndexOf("\n"), block.includes("\n") ? -1 : block.slice(0, -1).lastIndexOf("\r"));
    if (end > 0) yield withPlainBreaks(rest + block.slice(0, end));
    rest = end > 0 ? block.slice(end) : rest + block;
    if (rest.length > MAX_LINE_BYTES) {
      throw new InputError(`a line is longer than the limit of ${MAX_LINE_BYTES / MEGABYTE} MB`, { file });
    }
  }
  if (rest !== "") yield withPlainBreaks(`${rest}\n`);
}

/** The lines that are not blank, with their numbers. `prepared` may rewrite each block first. */
export function* filledLines(
  file: string,
  prepared = (block: string) => block,
): Generator<[text: string, line: number]> {
  let line = 0;
  for (const block of lineBlocks(file)) {
    for (const text of prepared(block).slice(0, -1).split("\n")) {
      line++;
      if (text.trim() !== "") yield [text, line];
    }
  }
}
