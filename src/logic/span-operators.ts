import type { BinaryOperator, TimeWindow, UnaryOperator } from "./formula.ts";
import { append, complement, intersection, mirror, NEVER, type Spans, shift, spansWhere, union } from "./spans.ts";
import type { Trace } from "./trace.ts";
import { windowRanges } from "./windows.ts";

function eventuallyWithin(f: Spans, trace: Trace, window: TimeWindow): Spans {
  if (f.length === 0) return NEVER;
  const { starts, ends } = windowRanges(trace, window);
  let span = 0;
  return spansWhere(trace.length, (i) => {
    while (span < f.length && f[span + 1] <= starts[i]) span += 2;
    return span < f.length && Math.max(f[span], starts[i]) < ends[i];
  });
}

/** Each span of g, stretched back over the span of f that leads into it. */
function until(f: Spans, g: Spans): Spans {
  const result: number[] = [];
  for (let i = 0, j = 0; j < g.length; j += 2) {
    while (i < f.length && f[i + 1] < g[j]) i += 2;
    append(result, i < f.length ? Math.min(f[i], g[j]) : g[j], g[j + 1]);
  }
  return result;
}

export function applyUnary(operator: UnaryOperator, f: Spans, trace: Trace, window?: TimeWindow): Spans {
  const { length } = trace;
  const dual = (of: UnaryOperator): Spans => complement(applyUnary(of, complement(f, length), trace, window), length);
  switch (operator) {
    case "!":
      return complement(f, length);
    case "X":
      return shift(f, -1, length);
    case "Y":
      return shift(f, 1, length);
    case "F":
      if (window) return eventuallyWithin(f, trace, window);
      return f.length === 0 ? NEVER : [0, f[f.length - 1]];
    case "O":
      return f.length === 0 ? NEVER : [f[0], length];
    case "WX":
      return dual("X");
    case "G":
      return dual("F");
    case "H":
      return dual("O");
  }
}

export function applyBinary(operator: BinaryOperator, f: Spans, g: Spans, length: number): Spans {
  switch (operator) {
    case "&":
      return intersection(f, g);
    case "|":
      return union(f, g);
    case "->":
      return union(complement(f, length), g);
    case "<->":
      return union(intersection(f, g), complement(union(f, g), length));
    case "U":
      return until(f, g);
    case "R":
      return complement(until(complement(f, length), complement(g, length)), length);
    case "S":
      return mirror(until(mirror(f, length), mirror(g, length)), length);
  }
}
