import type { GenerateOptions } from "./options.ts";

export type GeneratedFile = readonly [path: string, text: string];

export interface DataSet {
  /** Those that apply to it, beside `out` and `seed`. */
  readonly options: readonly (keyof GenerateOptions)[];
  /** The files and folders that it puts directly into the output folder. */
  readonly entries: readonly string[];
  readonly labels: readonly string[];
  /** A path may come several times: its text is then continued. */
  files(seed: number, options: GenerateOptions): Iterable<GeneratedFile>;
}
