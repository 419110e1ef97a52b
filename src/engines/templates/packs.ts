// Bodies are evaluated 32 at a time: a word for each position, with a bit (a lane) for each body.
import type { Formula, TimeWindow } from "../../logic/formula.ts";
import { periodOf } from "../../logic/lasso.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { type Clock, windowRanges } from "../../logic/windows.ts";
import { type Connector, connect } from "./connectors.ts";

/** A `narrow` pack holds only the points that matter; `wide` has every position of their rows. */
export interface Stored {
  readonly kind: "stored";
  readonly lanes: number;
  readonly bodies: readonly Formula[];
  readonly wide?: Int32Array;
  narrow?: Int32Array;
}

/** `lanes` has a bit for each lane in use. A `single` is one lane of a pack, copied to all. */
export type Pack =
  | Stored
  | { readonly kind: "single"; readonly lanes: number; readonly pack: Pack; readonly lane: number }
  | ({ readonly kind: "applied"; readonly lanes: number; readonly left: Pack; readonly right?: Pack } & Connector);

/** Singles have lane 0 in use, as every pack has. */
export function applied({ operator, window }: Connector, left: Pack, right?: Pack): Pack {
  return { kind: "applied", lanes: left.lanes | (right?.lanes ?? 0), operator, window, left, right };
}

export function* singlesOf(packs: Iterable<Pack>): Generator<Pack> {
  for (const pack of packs) {
    for (let lane = 0; lane < 32 && (pack.lanes >>> lane) & 1; lane++) yield { kind: "single", lanes: 1, pack, lane };
  }
}

export function bodyOf(pack: Pack, lane = 0): Formula {
  if (pack.kind === "stored") return pack.bodies[lane];
  if (pack.kind === "single") return bodyOf(pack.pack, pack.lane);
  return connect(pack, bodyOf(pack.left, lane), pack.right && bodyOf(pack.right, lane));
}

/** Turns 32 words over, so that bit j of word i becomes bit i of word j. */
export function transpose(block: Int32Array): void {
  for (let width = 16, mask = 0xffff; width > 0; width >>= 1, mask ^= mask << width) {
    for (let i = 0; i < 32; i = (i + width + 1) & ~width) {
      const swapped = ((block[i] >>> width) ^ block[i + width]) & mask;
      block[i] ^= swapped << width;
      block[i + width] ^= swapped;
    }
  }
}

/** `f = f op g` on the first `size` words. */
export function applyBoolean(operator: Connector["operator"], f: Int32Array, g: Int32Array, size: number): void {
  if (operator === "!") for (let i = 0; i < size; i++) f[i] = ~f[i];
  else if (operator === "&") for (let i = 0; i < size; i++) f[i] &= g[i];
  else if (operator === "|") for (let i = 0; i < size; i++) f[i] |= g[i];
  else if (operator === "->") for (let i = 0; i < size; i++) f[i] = ~f[i] | g[i];
  else for (let i = 0; i < size; i++) f[i] = ~(f[i] ^ g[i]);
}

function applyWithin(flip: number, window: TimeWindow, f: Int32Array, size: number, clock: Clock): void {
  const { starts, ends } = windowRanges(clock, window);
  for (let row = 0; row < size; row += clock.length) {
    for (let i = 0; i < clock.length; i++) {
      let word = 0;
      for (let j = starts[i]; j < ends[i] && word !== -1; j++) word |= f[row + j] ^ flip;
      f[row + i] = word ^ flip;
    }
  }
}

/**
 * `f = f op g` on rows of the clock's length; for a unary operator g is f. A universal operator is its existential dual
 * between two flips.
 */
export function applyTemporal(connector: Connector, f: Int32Array, g: Int32Array, size: number, clock: Clock): void {
  const { operator, window } = connector;
  const { looks, oneStep, arity, universal } = PROPERTIES[operator];
  const flip = universal ? -1 : 0;
  if (window) {
    applyWithin(flip, window, f, size, clock);
    return;
  }
  const { length } = clock;
  const step = looks === "ahead" ? -1 : 1;
  // F f is true U f.
  const lasting = arity === 1 ? -1 : 0;
  // After the last state of a lasso comes the start of its loop, where one round decides.
  const round = step < 0 ? periodOf(clock) : 0;
  for (let first = step < 0 ? length - 1 : 0; first < size; first += length) {
    const end = first + step * length;
    if (oneStep) {
      const outside = round > 0 ? f[first + 1 - round] : flip;
      for (let i = end - step; i !== first; i -= step) f[i] = f[i - step];
      f[first] = outside;
      continue;
    }
    let carried = 0;
    for (let i = first; i > first - round; i--) carried = (g[i] ^ flip) | (((f[i] ^ flip) | lasting) & carried);
    for (let i = first; i !== end; i += step) {
      carried = (g[i] ^ flip) | (((f[i] ^ flip) | lasting) & carried);
      f[i] = carried ^ flip;
    }
  }
}
