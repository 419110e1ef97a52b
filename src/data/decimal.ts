const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const [ZERO, POINT, MINUS] = [..."0.-"].map((character) => character.charCodeAt(0));

/** As `Number`, and several times as fast on short decimals: their digits and their power of ten are both exact. */
export function numberIn(text: string): number {
  const { length } = text;
  if (length >= POWERS_OF_TEN.length) return Number(text);
  const start = length > 0 && text.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let point = -1;
  for (let i = start; i < length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (code === POINT && point < 0) point = i;
    else return Number(text);
  }
  if (length - start <= (point < 0 ? 0 : 1)) return Number(text);
  return (1 - 2 * start) * (digits / POWERS_OF_TEN[point < 0 ? 0 : length - 1 - point]);
}
