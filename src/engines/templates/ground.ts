// A template on one trace is a circuit from the truth of its holes to the verdict. The fixed part folds away, and with it
// every assignment and position at which a hole makes no difference.
import { refuseTooManyAssignments, truthSpans } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { isTemporal } from "../../logic/operators.ts";
import type { Binding } from "../../logic/reference.ts";
import { subformulas } from "../../logic/structure.ts";
import { objectsOf } from "../../logic/trace.ts";
import type { Example } from "../../task/task.ts";
import { stopIfSpent, type WorkMeter } from "../../work-meter.ts";
import { Circuit, HIGH, knownWires, LOW, type Wire, type Wires } from "./circuit.ts";
import type { Sketch } from "./sketch.ts";

/** Where the truth of one hole matters in one trace. */
export interface Site {
  /** The objects of the variables in scope. */
  readonly rows: readonly (readonly number[])[];
  /** Each is `row * length + position`. */
  readonly points: Int32Array;
}

/** Node 0 is false. Then come the points of each hole in turn, and then the gates. */
export interface Grounded {
  readonly sites: readonly Site[];
  /** Two wires for each gate. */
  readonly gates: Int32Array;
  /** The wires that should be true, and what it costs if one is not. */
  readonly demands: Wires;
  readonly weights: readonly number[];
}

/** Keeps what the demands depend on. An input has `~hole` on its left, and its point among `rowsOfHoles` on its right. */
export function prune(
  circuit: Circuit,
  demands: Wires,
  length: number,
  rowsOfHoles: readonly (readonly number[][])[],
): Omit<Grounded, "weights"> {
  const needed = circuit.coneOf(demands);
  const renamed = new Int32Array(needed.length);
  let nodes = 1;
  const sites = rowsOfHoles.map((all, hole): Site => {
    const [rows, points]: [number[][], number[]] = [[], []];
    for (let node = 1; node < needed.length; node++) {
      if (!needed[node] || circuit.left[node] !== ~hole) continue;
      const row = all[Math.floor(circuit.right[node] / length)];
      if (rows.at(-1) !== row) rows.push(row);
      points.push((rows.length - 1) * length + (circuit.right[node] % length));
      renamed[node] = nodes++;
    }
    return { rows, points: Int32Array.from(points) };
  });
  const wireOf = (wire: Wire): Wire => 2 * renamed[wire >> 1] + (wire & 1);
  const gates: Wire[] = [];
  for (let node = 1; node < needed.length; node++) {
    if (!needed[node] || circuit.left[node] < 0) continue;
    gates.push(wireOf(circuit.left[node]), wireOf(circuit.right[node]));
    renamed[node] = nodes++;
  }
  return { sites, gates: Int32Array.from(gates), demands: demands.map(wireOf) };
}

/** Its one demand is the right verdict. */
export function ground(
  { formula, holes }: Sketch,
  { trace, weight }: Example,
  meter: WorkMeter,
  memoryBytes: number,
): Grounded {
  refuseTooManyAssignments(formula, trace);
  stopIfSpent(meter);
  const { length } = trace;
  const circuit = new Circuit(memoryBytes);
  const rows = holes.map((): number[][] => []);
  const markers: Formula[] = holes.map(({ marker }) => marker);
  const open = new Set(subformulas(formula).filter((node) => subformulas(node).some((part) => markers.includes(part))));
  const never = knownWires([], length);
  const wiresOf = (node: Formula, binding: Binding, count: number): Wires => {
    meter.spend(0.5 + length / 40);
    if (!open.has(node)) return knownWires(truthSpans(node, trace, binding), length);
    const inner = isTemporal(node) ? length : count;
    switch (node.kind) {
      case "weighted":
        return wiresOf(node.operand, binding, count);
      case "unary":
        return circuit.unary(node.operator, wiresOf(node.operand, binding, inner), trace, node.window, count);
      case "binary": {
        const f = wiresOf(node.left, binding, inner);
        const isDecided = (node.operator === "&" || node.operator === "->") && f.every((wire) => wire === LOW);
        const g = isDecided ? never : wiresOf(node.right, binding, inner);
        return circuit.binary(node.operator, f, g, trace, node.window, count);
      }
      case "quantified": {
        const [operator, neutral] = node.quantifier === "forall" ? (["&", HIGH] as const) : (["|", LOW] as const);
        const bodyAt = (object: number): Wires =>
          wiresOf(node.body, new Map(binding).set(node.variable, object), count);
        const start: Wires = never.map(() => neutral);
        return objectsOf(trace, node.type).reduce(
          (all, object) => circuit.binary(operator, all, bodyAt(object), trace),
          start,
        );
      }
      default: {
        const hole = markers.indexOf(node);
        const row = rows[hole].push(holes[hole].scope.map((name) => binding.get(name) as number)) - 1;
        return never.map((_, i) => (i < count ? circuit.node(~hole, row * length + i) : LOW));
      }
    }
  };
  const [verdict] = wiresOf(formula, new Map(), 1);
  meter.spend(circuit.left.length / 30);
  return { ...prune(circuit, [verdict ^ (weight > 0 ? 0 : 1)], length, rows), weights: [Math.abs(weight)] };
}
