import { InputError } from "../../src/errors.ts";
import { seededRandom } from "../../src/random.ts";
import type { Target } from "./target.ts";

export interface Outcome {
  accepted: number;
  refused: number;
  /** Errors other than InputError, each with the input that caused it. */
  readonly crashes: { readonly input: string; readonly error: string }[];
  slowestSeconds: number;
}

export async function fuzz(target: Target, count: number, seed: number, folder: string): Promise<Outcome> {
  const random = seededRandom(seed);
  const outcome: Outcome = { accepted: 0, refused: 0, crashes: [], slowestSeconds: 0 };
  for (let i = 0; i < count; i++) {
    const input = target.input(random);
    const start = performance.now();
    try {
      await target.read(input, folder);
      outcome.accepted++;
    } catch (error) {
      if (error instanceof InputError) outcome.refused++;
      else outcome.crashes.push({ input: Buffer.from(input).toString(), error: String((error as Error).stack) });
    }
    outcome.slowestSeconds = Math.max(outcome.slowestSeconds, (performance.now() - start) / 1000);
  }
  return outcome;
}
