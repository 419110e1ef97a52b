import { type FileMetaData, parquetMetadata, parquetSchema, type SchemaTree } from "hyparquet";
import { sum } from "../../arithmetic.ts";
import { checkLimit, InputError } from "../../errors.ts";
import type { JsonObject } from "../json.ts";
import { addRecord, areWholeTraces, Field } from "../signals/nested.ts";
import { isChosen, refuseRepeats } from "../signals/roles.ts";
import { MAX_CELLS, MAX_ROWS, type Table } from "../signals/table.ts";
import { readBytes } from "../text.ts";
import { type Decoder, decoderOf, holdsBytes, holdsDates, type Rows, shapeOf } from "./parquet-columns.ts";
import { checkPages } from "./parquet-pages.ts";

const MAX_PARQUET_MEGABYTES = 2000;
/** The values of one column in one group of rows are decoded at once. */
const MAX_CHUNK_VALUES = 50_000_000;
/** So many rows are looked at to tell whether a row is a step or a trace. */
const OPENING_ROWS = 10_000;

function checkChunks(
  buffer: ArrayBuffer,
  { num_rows, row_groups }: FileMetaData,
  names: readonly string[],
  file: string,
): void {
  const chunks = row_groups
    .flatMap(({ columns }) => columns.flatMap(({ meta_data }) => meta_data ?? []))
    .filter((chunk) => names.includes(chunk.path_in_schema[0]));
  const counts = chunks.map((chunk) => Number(chunk.num_values));
  const groups = row_groups.map((group) => Number(group.num_rows));
  if (groups.some((rows) => !(rows >= 0)) || sum(groups) !== Number(num_rows)) {
    throw new Error("its counts of rows disagree");
  }
  checkLimit(Number(num_rows), MAX_ROWS, "rows", { file });
  checkLimit(sum(counts), MAX_CELLS, "cells to read", { file });
  for (const count of counts) checkLimit(count, MAX_CHUNK_VALUES, "values of a column in a group of rows", { file });
  for (const chunk of chunks) checkPages(buffer, chunk);
}

/** The columns that are worth decoding. */
function columnsToRead(metadata: FileMetaData, table: Table): SchemaTree[] {
  return parquetSchema(metadata).children.filter((column) => {
    const { name } = column.element;
    if (name.startsWith("__index_level_")) table.setAside(name);
    else if (holdsBytes(column)) table.setAside(name, "text");
    else if (column.children.length === 0 ? table.column(name) : isChosen(name, table.options)) return true;
    if (!table.needs(name)) table.pass(name);
    return table.needs(name);
  });
}

/** Columns that `isNeeded` refuses are not decoded, and have only their shape. */
async function recordsIn(
  rows: Rows,
  columns: readonly SchemaTree[],
  decode: Decoder,
  isNeeded: (column: SchemaTree) => boolean,
): Promise<JsonObject[]> {
  const shapes = columns.map((column) => [column.element.name, shapeOf(column)]);
  const records = Array.from({ length: rows.rowEnd - rows.rowStart }, () => Object.fromEntries(shapes));
  for (const column of columns.filter(isNeeded)) {
    await decode(column, rows, (start, values) => {
      for (let i = 0; i < values.length; i++) records[start - rows.rowStart + i][column.element.name] = values[i];
    });
  }
  return records;
}

async function readColumns(buffer: ArrayBuffer, file: string, table: Table): Promise<void> {
  // Shapes are of no use here, and the library's search for them never ends in some damaged files.
  const metadata = parquetMetadata(buffer, { geoparquet: false });
  refuseRepeats(
    parquetSchema(metadata).children.map(({ element }) => element.name),
    { file },
  );
  const columns = columnsToRead(metadata, table);
  checkChunks(
    buffer,
    metadata,
    columns.map(({ element }) => element.name),
    file,
  );
  const decode = decoderOf(buffer, metadata);
  const opening = { rowStart: 0, rowEnd: Math.min(Number(metadata.num_rows), OPENING_ROWS) };
  const mayTell = ({ element, children }: SchemaTree): boolean => children.length === 0 && table.needs(element.name);
  const isNested = columns.some(({ children }) => children.length > 0);
  const areTraces = isNested && areWholeTraces(await recordsIn(opening, columns, decode, mayTell), table);
  const first = areTraces ? 0 : table.addRows(Number(metadata.num_rows));
  let rowStart = 0;
  for (const { num_rows } of metadata.row_groups) {
    const rows = { rowStart, rowEnd: rowStart + Number(num_rows) };
    rowStart = rows.rowEnd;
    if (areTraces)
      for (const record of await recordsIn(rows, columns, decode, () => true)) addRecord(table, record, { file });
    for (const column of areTraces ? [] : columns) {
      const field = new Field(table, column.element.name);
      await decode(column, rows, (start, values) => field.putAll(first + start, values));
    }
  }
  for (const { element } of columns.filter(holdsDates)) {
    const column = table.column(element.name);
    if (column) column.hasDates = true;
  }
}

export async function read(file: string, table: Table): Promise<void> {
  const bytes = readBytes(file, MAX_PARQUET_MEGABYTES);
  const isWholeBuffer = bytes.length === bytes.buffer.byteLength;
  try {
    await readColumns((isWholeBuffer ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer, file, table);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isPointer = Buffer.from(bytes.subarray(0, 40)).includes("git-lfs");
    const cause = isPointer ? "this only points to one; fetch it with git lfs pull" : (error as Error).message;
    throw new InputError(`not a readable Parquet file: ${cause}`, { file });
  }
}
