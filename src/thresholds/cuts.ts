import { endianness } from "node:os";
import { THRESHOLDS } from "../tuning.ts";
import { roundestBetween } from "./round-numbers.ts";

/** One number for each example, which a threshold is to split. Infinite where no threshold changes the verdict. */
export interface Statistic {
  readonly values: Float64Array;
  /** The examples by ascending value. */
  readonly order: Uint32Array;
  /** The scale on which a gap between values counts as wide. */
  readonly spread: number;
}

/** Accepts the examples whose value is above `value`. */
export interface Cut {
  readonly value: number;
  /** Gives the same verdicts. It is the value of an example, where that is rounder and there is no margin to lose. */
  readonly tight: number;
  /** The sum of |weight| over the examples on the wrong side. */
  readonly cost: number;
  /** How precisely the threshold must be placed: 0 in a gap as wide as the spread, and 1 more for each halving. */
  readonly bits: number;
}

/** Three standard deviations of the finite values, or 1 if they do not vary. */
export function spreadOf(values: Float64Array): number {
  let origin = 0;
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    if (count++ === 0) origin = values[i];
    sum += values[i] - origin;
    squares += (values[i] - origin) ** 2;
  }
  const spread = 3 * Math.sqrt(squares / count - (sum / count) ** 2);
  return spread > 0 && spread < Infinity ? spread : 1;
}

const LOW_WORD = endianness() === "LE" ? 0 : 1;

/** Typed arrays are slow to make, and these are wanted thousands of times. */
let sortKeys = new Float64Array();
let sortWords = new Uint32Array();

/** The native sort is many times faster without a comparator, so each index rides in its value's lowest bits. */
function orderOf(values: Float64Array): Uint32Array {
  if (sortKeys.length !== values.length) {
    sortKeys = new Float64Array(values.length);
    sortWords = new Uint32Array(sortKeys.buffer);
  }
  const [keys, words] = [sortKeys, sortWords];
  const mask = 2 ** (32 - Math.clz32(values.length)) - 1;
  for (let i = 0; i < keys.length; i++) {
    keys[i] = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, values[i]));
    words[2 * i + LOW_WORD] = (words[2 * i + LOW_WORD] & ~mask) | i;
  }
  keys.sort();
  const order = new Uint32Array(keys.length);
  for (let rank = 0; rank < keys.length; rank++) {
    // Values that differ only in those bits may have changed places.
    const index = words[2 * rank + LOW_WORD] & mask;
    let place = rank;
    for (; place > 0 && values[order[place - 1]] > values[index]; place--) order[place] = order[place - 1];
    order[place] = index;
  }
  return order;
}

export function statisticOf(values: Float64Array): Statistic {
  return { values, order: orderOf(values), spread: spreadOf(values) };
}

/** The sum of |weight| over one side: the positives (1) or the negatives (-1). */
export function totalOf(weights: Float64Array, side: number): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += (Math.abs(weights[i]) + side * weights[i]) / 2;
  return total;
}

/** For each place to cut: the values on either side of it, and the cost of cutting there. */
let gaps = { lows: new Float64Array(), highs: new Float64Array(), costs: new Float64Array() };

/** Fills `gaps`, and gives their number. */
function findGaps({ values, order, spread }: Statistic, weights: Float64Array): number {
  if (gaps.costs.length <= order.length) {
    const room = (): Float64Array<ArrayBuffer> => new Float64Array(order.length + 1);
    gaps = { lows: room(), highs: room(), costs: room() };
  }
  const { lows, highs, costs } = gaps;
  let count = 0;
  let cost = totalOf(weights, -1);
  let low = -Infinity;
  for (let rank = 0; rank <= order.length; rank++) {
    const weight = rank < order.length ? weights[order[rank]] : 1;
    if (weight === 0) continue;
    const high = rank < order.length ? values[order[rank]] : Infinity;
    lows[count] = low;
    highs[count] = high;
    costs[count] = cost;
    count += +(high > low);
    low = high;
    cost += weight;
  }
  // Beside a large value, a share of a small spread would be rounded away.
  const open = (value: number): number => Math.max(THRESHOLDS.openGap * spread, 2 * Number.EPSILON * Math.abs(value));
  const top = highs[0] < Infinity ? highs[0] : 0;
  lows[0] = top - open(top);
  highs[count - 1] = lows[count - 1] + open(lows[count - 1]);
  return count;
}

/**
 * The round threshold that best trades errors against margin. Examples of weight 0 take no part. `priceAt` gives the
 * bits of margin that a unit of cost is worth, given the lowest cost that can be had.
 */
export function bestCut(statistic: Statistic, weights: Float64Array, priceAt: (cost: number) => number): Cut {
  const count = findGaps(statistic, weights);
  const { lows, highs, costs } = gaps;
  let lowest = Infinity;
  for (let gap = 0; gap < count; gap++) if (costs[gap] < lowest) lowest = costs[gap];
  const price = priceAt(lowest);
  let best = 0;
  let bestMass = 0;
  let total = 0;
  for (let gap = 0; gap < count; gap++) {
    const penalty = price * (costs[gap] - lowest);
    if (penalty > 60) continue;
    const mass = Math.min(1, (highs[gap] - lows[gap]) / statistic.spread) * 2 ** -penalty;
    total += mass;
    if (mass > bestMass) {
      best = gap;
      bestMass = mass;
    }
  }
  const [low, high, cost] = [lows[best], highs[best], costs[best]];
  const bits = -Math.log2(Math.min(1, total)) - price * (cost - lowest);
  const value = roundestBetween(low, high);
  const isTight = high - low < THRESHOLDS.noMargin * statistic.spread && String(low).length < String(value).length;
  return { value, tight: isTight ? low : value, cost, bits };
}
