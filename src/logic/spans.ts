/** A set of positions as ascending bounds `start, end, start, end, ...`, ends excluded. No two spans touch. */
export type Spans = readonly number[];

export const NEVER: Spans = [];
/** For static facts, which traces of any length share. Readers `clip` it. */
export const ALWAYS: Spans = [0, 2 ** 30 - 1];

export function clip(spans: Spans, length: number): Spans {
  if (spans.length === 0 || spans[spans.length - 1] <= length) return spans;
  return intersection(spans, [0, length]);
}

/** Adds a span that starts no earlier than the last one. */
export function append(spans: number[], start: number, end: number): void {
  if (start >= end) return;
  const last = spans.length - 1;
  if (last > 0 && spans[last] >= start) spans[last] = Math.max(spans[last], end);
  else spans.push(start, end);
}

export function spansWhere(length: number, holdsAt: (position: number) => boolean): Spans {
  const spans: number[] = [];
  let inside = false;
  for (let position = 0; position < length; position++) {
    if (holdsAt(position) === inside) continue;
    spans.push(position);
    inside = !inside;
  }
  if (inside) spans.push(length);
  return spans;
}

/** The number of bounds up to the position. It is odd inside a span. */
export function rankOf(spans: Spans, position: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle] <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function contains(spans: Spans, position: number): boolean {
  return rankOf(spans, position) % 2 === 1;
}

/** The number of positions in the spans. */
export function sizeOf(spans: Spans): number {
  let size = 0;
  for (let i = 0; i < spans.length; i += 2) size += spans[i + 1] - spans[i];
  return size;
}

export function complement(spans: Spans, length: number): Spans {
  const result: number[] = [];
  for (let i = -1; i < spans.length; i += 2) {
    append(result, i < 0 ? 0 : spans[i], i + 1 < spans.length ? spans[i + 1] : length);
  }
  return result;
}

export function union(a: Spans, b: Spans): Spans {
  if (a.length === 0) return b;
  if (b.length === 0) return a;
  const result: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (j >= b.length || (i < a.length && a[i] <= b[j])) append(result, a[i++], a[i++]);
    else append(result, b[j++], b[j++]);
  }
  return result;
}

export function intersection(a: Spans, b: Spans): Spans {
  const result: number[] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    append(result, Math.max(a[i], b[j]), Math.min(a[i + 1], b[j + 1]));
    if (a[i + 1] < b[j + 1]) i += 2;
    else j += 2;
  }
  return result;
}

export function shift(spans: Spans, by: number, length: number): Spans {
  const result: number[] = [];
  for (let i = 0; i < spans.length; i += 2) {
    append(result, Math.max(0, spans[i] + by), Math.min(length, spans[i + 1] + by));
  }
  return result;
}

/** The same positions with time running backwards. */
export function mirror(spans: Spans, length: number): Spans {
  return spans.map((bound) => length - bound).reverse();
}

/** Writes the value at each position in the spans. */
export function fillSpans<Value>(
  out: { fill(value: Value, start: number, end: number): unknown },
  spans: Spans,
  value: NoInfer<Value>,
): void {
  for (let i = 0; i < spans.length; i += 2) out.fill(value, spans[i], spans[i + 1]);
}
