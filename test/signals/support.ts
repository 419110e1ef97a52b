import { join } from "node:path";
import { loadData } from "../../src/data/load.ts";
import type { ReadOptions } from "../../src/data/options.ts";
import type { Dataset } from "../../src/logic/dataset.ts";
import { scratch } from "../support/cli.ts";

export function load(name: string, content: string | Uint8Array, options: ReadOptions = {}) {
  return loadData(join(scratch({ [name]: content }), name), options);
}

/** The training traces as plain values, by name. */
export function plain({ train }: Dataset) {
  return Object.fromEntries(
    train.map(({ name, label, score, times, signals = new Map() }) => [
      name,
      { label, score, times: times && [...times], signals: [...signals].map(([key, values]) => [key, ...values]) },
    ]),
  );
}
