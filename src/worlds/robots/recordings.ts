import type { GeneratedFile } from "../data-set.ts";

const TEST_SHARE = 0.2;

export const RECORDING_FILES = ["train.csv", "test.csv"];

/** The rows of some episodes, and the names of their columns after `trace,label,t`. */
type Episodes = (number: number, part: "train" | "test") => { columns: readonly string[]; rows: string };

/** Those two files. Episodes are numbered from 1, and the last of them are for testing. */
export function* recordings(count: number, episodes: Episodes): Iterable<GeneratedFile> {
  const firstTest = count - Math.round(count * TEST_SHARE);
  for (let index = 0; index < count; index++) {
    const part = index < firstTest ? "train" : "test";
    const { columns, rows } = episodes(index + 1, part);
    yield [`${part}.csv`, index === 0 || index === firstTest ? `trace,label,t,${columns}\n${rows}` : rows];
  }
}
