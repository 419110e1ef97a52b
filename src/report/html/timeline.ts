import { satisfies, truthSpans } from "../../logic/evaluate.ts";
import type { Formula, Quantified } from "../../logic/formula.ts";
import type { Binding } from "../../logic/reference.ts";
import { append, type Spans } from "../../logic/spans.ts";
import { flatChildrenOf, withoutWeights } from "../../logic/structure.ts";
import { objectsOf, type Trace } from "../../logic/trace.ts";
import type { Reading } from "./view.ts";

const MAX_ROWS = 80;
/** About the width of a timeline in pixels. */
const RESOLUTION = 1000;

export interface Row {
  readonly formula: Formula;
  readonly depth: number;
}

/** The subformulas, each above its operands. Of a very large formula, only the upper levels. */
export function rowsOf(whole: Formula): Row[] {
  const below = (formula: Formula, depth: number): Row[] => [
    { formula, depth },
    ...flatChildrenOf(formula).flatMap((operand) => below(operand, depth + 1)),
  ];
  const rows = below(withoutWeights(whole), 0);
  const firstLeftOut = rows.map(({ depth }) => depth).sort((a, b) => a - b)[MAX_ROWS] ?? Infinity;
  return rows.filter(({ depth }) => depth < Math.max(2, firstLeftOut));
}

/** Closes gaps that are too narrow to see, where there are too many to keep. */
function coarsened(spans: Spans, length: number): Spans {
  if (spans.length <= 2 * RESOLUTION) return spans;
  const result: number[] = [];
  for (let i = 0; i < spans.length; i += 2) {
    const isClose = i > 0 && spans[i] - spans[i - 1] < length / RESOLUTION;
    append(result, spans[isClose ? i - 1 : i], spans[i + 1]);
  }
  return result;
}

/** The object that decides a quantifier at the start of the trace, or else its first. */
function chooseObject(formula: Quantified, trace: Trace, binding: Binding): { object?: number; note: string } {
  const { quantifier, variable, type, body } = formula;
  const domain = objectsOf(trace, type);
  if (domain.length === 0) return { note: `no ${type}` };
  const isExistential = quantifier === "exists";
  const decisive = domain.find(
    (each) => satisfies(body, trace, new Map(binding).set(variable, each)) === isExistential,
  );
  const object = decisive ?? domain[0];
  const role = decisive === undefined ? "for example" : isExistential ? "witness" : "counterexample";
  return { object, note: `${role} ${variable} = ${trace.universe.names[object]}` };
}

export function timelinesOf(rows: readonly Row[], trace: Trace): Pick<Reading, "spans" | "objects"> {
  // By depth. Below a quantifier over no objects there is nothing to show.
  const bindings: (Binding | undefined)[] = [new Map()];
  const objects: Record<number, string> = {};
  const spans = rows.map(({ formula, depth }, row) => {
    const binding = bindings[depth];
    bindings[depth + 1] = binding;
    if (!binding) return [];
    if (formula.kind === "quantified") {
      const { object, note } = chooseObject(formula, trace, binding);
      objects[row] = note;
      bindings[depth + 1] = object === undefined ? undefined : new Map(binding).set(formula.variable, object);
    }
    return coarsened(truthSpans(formula, trace, binding), trace.length);
  });
  return { spans, objects };
}
