import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Random } from "../../src/random.ts";

/** A parser, with a source of damaged inputs. `read` may only give a sound result or throw an InputError. */
export interface Target {
  input(random: Random): string | Uint8Array;
  read(input: string | Uint8Array, folder: string): unknown;
}

export function saved(folder: string, name: string, input: string | Uint8Array): string {
  writeFileSync(join(folder, name), input);
  return join(folder, name);
}
