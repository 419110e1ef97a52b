import type { Fitted, Fitter } from "./fitter.ts";
import { type Move, retimings, shrinkings, temporalNodes } from "./moves.ts";

const MOST_ROUNDS = 8;
/** A change must save this much to count as one. */
const SLIGHT = 0.01;

export function byBits(a: Fitted, b: Fitted): number {
  return a.bits - b.bits;
}

/** Fits the moves that the language allows, for as long as the budget lasts. */
export async function fitAll(fitter: Fitter, moves: readonly Move[]): Promise<Fitted[]> {
  const { meter, allows } = fitter.space;
  const fitted: Fitted[] = [];
  for (const { formula, changed } of moves) {
    if (meter.used < 1 && allows(formula)) fitted.push(fitter.fit(formula, changed));
    await meter.pause();
  }
  return fitted.sort(byBits);
}

export async function bestAfter(fitter: Fitter, current: Fitted, moves: readonly Move[]): Promise<Fitted> {
  const [best] = await fitAll(fitter, moves);
  return best && best.bits < current.bits - SLIGHT ? best : current;
}

/** Moves windows and drops parts until that saves nothing. */
export async function polish(fitter: Fitter, start: Fitted): Promise<Fitted> {
  let current = start;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = current;
    current = await bestAfter(fitter, current, shrinkings(current.formula));
    for (const index of temporalNodes(current.formula).keys()) {
      const node = temporalNodes(current.formula)[index];
      current = await bestAfter(fitter, current, retimings(current.formula, node, fitter.space));
    }
    if (current === before) break;
  }
  return current;
}
