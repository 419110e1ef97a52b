/** Of the values that exist. Without any, Infinity and -Infinity. */
export function extremes(values: ArrayLike<number>): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

/**
 * The largest of `sign * value` over some steps, or -Infinity if there are none. It is the critical value of
 * `F (sign * x > c)` there: the formula holds exactly if c is below it. `mask` has a bit for each step that counts.
 */
export function peakOf(values: Float64Array, sign: number, start: number, end: number, mask?: Int32Array): number {
  let peak = -Infinity;
  for (let i = start; i < end; i++) {
    if (sign * values[i] > peak && (!mask || (mask[i >> 5] >> i) & 1)) peak = sign * values[i];
  }
  return peak;
}
