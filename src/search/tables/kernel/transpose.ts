// Transposing 128 x 128 bits swaps each of the seven digits of a line's number with that of a bit's place in the line.
import { LANES } from "../opcodes";
import { VECTOR } from "./vector-set";

export const SQUARE: usize = VECTOR * LANES;

/** The bits in which the upper half of each group of `first` differs from the lower half of that of `second`. */
function differences(first: v128, second: v128, width: i32, lowerHalves: v128): v128 {
  return v128.and(v128.xor(i64x2.shr_u(first, width), second), lowerHalves);
}

/** The last two digits, among four lines. */
function swapInNibbles(a: v128, b: v128, c: v128, d: v128, out: usize): void {
  const ab = inline.always(differences(a, b, 1, i8x16.splat(0x55)));
  const cd = inline.always(differences(c, d, 1, i8x16.splat(0x55)));
  a = v128.xor(a, i64x2.add(ab, ab));
  b = v128.xor(b, ab);
  c = v128.xor(c, i64x2.add(cd, cd));
  d = v128.xor(d, cd);
  const ac = inline.always(differences(a, c, 2, i8x16.splat(0x33)));
  const bd = inline.always(differences(b, d, 2, i8x16.splat(0x33)));
  v128.store(out, v128.xor(a, i64x2.shl(ac, 2)));
  v128.store(out, v128.xor(b, i64x2.shl(bd, 2)), 16);
  v128.store(out, v128.xor(c, ac), 32);
  v128.store(out, v128.xor(d, bd), 48);
}

function zipLower(a: v128, b: v128): v128 {
  return v128.shuffle<u8>(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function zipUpper(a: v128, b: v128): v128 {
  return v128.shuffle<u8>(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Two digits of a byte's place, among four lines that lie so many bytes apart. */
function zipFour(a: v128, b: v128, c: v128, d: v128, out: usize, apart: usize): void {
  const first = inline.always(zipLower(a, c));
  const second = inline.always(zipLower(b, d));
  const third = inline.always(zipUpper(a, c));
  const fourth = inline.always(zipUpper(b, d));
  v128.store(out, inline.always(zipLower(first, second)));
  v128.store(out + apart, inline.always(zipUpper(first, second)));
  v128.store(out + 2 * apart, inline.always(zipLower(third, fourth)));
  v128.store(out + 3 * apart, inline.always(zipUpper(third, fourth)));
}

function zipInPlace(at: usize, apart: usize): void {
  const c = at + 2 * apart;
  inline.always(zipFour(v128.load(at), v128.load(at + apart), v128.load(c), v128.load(c + apart), at, apart));
}

/** Transposes so many lines, `stride` bytes apart, into a square, which may be where they lie. The last line is repeated. */
export function transposeInto(square: usize, lines: usize, stride: usize, count: i32): void {
  const last = lines + stride * (count - 1);
  for (let out = square, at = lines; out < square + SQUARE; out += 4 * VECTOR, at += 4 * stride) {
    const a = v128.load(min(at, last));
    const b = v128.load(min(at + stride, last));
    const c = v128.load(min(at + 2 * stride, last));
    inline.always(swapInNibbles(a, b, c, v128.load(min(at + 3 * stride, last)), out));
  }
  for (let at = square; at < square + 32 * VECTOR; at += VECTOR) inline.always(zipInPlace(at, 32 * VECTOR));
  for (let quarter = square; quarter < square + SQUARE; quarter += 32 * VECTOR) {
    for (let at = quarter; at < quarter + 4 * VECTOR; at += VECTOR) inline.always(swapNibblesAndZip(at));
  }
}

/** The remaining three digits, among eight lines. */
function swapNibblesAndZip(at: usize): void {
  const nibbles = i8x16.splat(0x0f);
  const ab = inline.always(differences(v128.load(at), v128.load(at, 64), 4, nibbles));
  const cd = inline.always(differences(v128.load(at, 128), v128.load(at, 192), 4, nibbles));
  const ef = inline.always(differences(v128.load(at, 256), v128.load(at, 320), 4, nibbles));
  const gh = inline.always(differences(v128.load(at, 384), v128.load(at, 448), 4, nibbles));
  const a = v128.xor(v128.load(at), i64x2.shl(ab, 4));
  const c = v128.xor(v128.load(at, 128), i64x2.shl(cd, 4));
  const e = v128.xor(v128.load(at, 256), i64x2.shl(ef, 4));
  inline.always(zipFour(a, c, e, v128.xor(v128.load(at, 384), i64x2.shl(gh, 4)), at, 128));
  const b = v128.xor(v128.load(at, 64), ab);
  const d = v128.xor(v128.load(at, 192), cd);
  const f = v128.xor(v128.load(at, 320), ef);
  inline.always(zipFour(b, d, f, v128.xor(v128.load(at, 448), gh), at + 64, 128));
}

export function transpose(square: usize): void {
  transposeInto(square, square, VECTOR, LANES);
}
