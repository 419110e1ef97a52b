import { basename } from "node:path";
import { extensionOf } from "../folder.ts";
import type { Table } from "../signals/table.ts";
import { OLD_ARCHIVE_PART } from "./archive-names.ts";

/** A reader adds the rows of a file to a table. */
export interface Reader {
  read(file: string, table: Table): void | Promise<void>;
}

const csv = (): Promise<Reader> => import("./csv.ts");
const jsonLines = (): Promise<Reader> => import("./json-lines.ts");

/** By the ending of a file's name. Of a pair such as train.csv and train.npz, the first in this list is read. */
const READERS = new Map<string, () => Promise<Reader>>([
  [".csv", csv],
  [".tsv", csv],
  [".jsonl", jsonLines],
  [".ndjson", jsonLines],
  [".npz", () => import("./npz.ts")],
  [".parquet", () => import("./parquet.ts")],
  [".ts", () => import("./ts-archive.ts")],
]);

export const TABLE_ENDINGS = [...READERS.keys()];

export function readerOf(file: string): (() => Promise<Reader>) | undefined {
  const isOldArchive = OLD_ARCHIVE_PART.test(basename(file));
  return READERS.get(extensionOf(file)) ?? (isOldArchive ? () => import("./ucr.ts") : undefined);
}

export function isTableFile(file: string): boolean {
  return readerOf(file) !== undefined;
}
