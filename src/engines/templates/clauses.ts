// Fills a sketch by MaxSAT: each hole is a TL chain with blanks for its connectors and atoms, and the rest of the template
// is already filled in. A trace is encoded only once a solution gets it wrong.
import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { leafTimeline } from "../../logic/leaves.ts";
import type { Trace } from "../../logic/trace.ts";
import { BoundedSolver } from "../../sat/bounded-solver.ts";
import { withMiniSat } from "../../sat/minisat.ts";
import { isTrue, type Model } from "../../sat/wcnf.ts";
import { type Example, type Task, totalWeight } from "../../task/task.ts";
import type { WorkMeter } from "../../work-meter.ts";
import { Circuit, HIGH, knownWires, LOW, type Wire, type Wires } from "./circuit.ts";
import { type Connector, connect, connectorsOf, isBinary } from "./connectors.ts";
import { type Grounded, ground } from "./ground.ts";
import type { Hole, Sketch } from "./sketch.ts";
import { product, splitsOf } from "./splits.ts";
import type { Filler, Standings } from "./standings.ts";

/** A node is the list of its operands. */
type Chain = readonly Chain[];

/** A node of a chain, with an input of the circuit for each connector or atom that may fill it. */
interface Blank {
  readonly hole: Hole;
  readonly connectors: readonly Connector[];
  readonly choices: readonly Wire[];
  readonly operands: readonly Blank[];
}

function* chainsOf(size: number, connectors: readonly Connector[]): Generator<Chain> {
  if (size === 0) yield [];
  for (const arity of size > 0 ? new Set(connectors.map((connector) => (isBinary(connector) ? 2 : 1))) : []) {
    for (const split of splitsOf(size - 1, arity)) yield* product(split.map((own) => () => chainsOf(own, connectors)));
  }
}

class Encoding {
  readonly #circuit: Circuit;
  readonly #variables = new Map<number, number>();
  readonly #roots: readonly Blank[];

  constructor(
    private readonly solver: BoundedSolver,
    private readonly meter: WorkMeter,
    memoryBytes: number,
    holes: readonly Hole[],
    chains: readonly Chain[],
    all: readonly Connector[],
  ) {
    this.#circuit = new Circuit(memoryBytes);
    this.#variables.set(0, solver.newVariable());
    solver.add([this.#literal(HIGH)]);
    const blankOf = (chain: Chain, hole: Hole): Blank => {
      const connectors = all.filter((connector) => chain.length === (isBinary(connector) ? 2 : 1));
      const choices = (chain.length > 0 ? connectors : hole.atoms).map(() => this.#circuit.node(-1, 0));
      const several = choices.reduce(
        ([any, two], wire) => [this.#circuit.or(any, wire), this.#circuit.or(two, this.#circuit.and(any, wire))],
        [LOW, LOW],
      )[1];
      solver.add(choices.map((wire) => this.#literal(wire)));
      solver.add([this.#literal(several ^ 1)]);
      return { hole, connectors, choices, operands: chain.map((operand) => blankOf(operand, hole)) };
    };
    this.#roots = chains.map((chain, i) => blankOf(chain, holes[i]));
  }

  add(trace: Trace, { sites, gates, demands: [demand], weights: [weight] }: Grounded): void {
    const nodes = [LOW];
    for (const [hole, { rows, points }] of sites.entries()) {
      const wires = rows.flatMap((row) => this.#wiresOf(this.#roots[hole], trace, row));
      for (const point of points) nodes.push(wires[point]);
    }
    const wireOf = (wire: Wire): Wire => nodes[wire >> 1] ^ (wire & 1);
    for (let i = 0; i < gates.length; i += 2) nodes.push(this.#circuit.and(wireOf(gates[i]), wireOf(gates[i + 1])));
    const isWrong = this.solver.newVariable();
    this.solver.add([isWrong, this.#literal(wireOf(demand))]);
    this.solver.charge(isWrong, weight);
  }

  decode(model: Model): Formula[] {
    const bodyOf = ({ hole, connectors, choices, operands }: Blank): Formula => {
      const chosen = choices.findIndex((wire) => isTrue(model, this.#literal(wire)));
      const [left, right] = operands.map(bodyOf);
      return left ? connect(connectors[chosen], left, right) : hole.atoms[chosen];
    };
    return this.#roots.map(bodyOf);
  }

  #wiresOf({ hole, connectors, choices, operands }: Blank, trace: Trace, row: readonly number[]): Wires {
    const circuit = this.#circuit;
    const [f, g] = operands.map((operand) => this.#wiresOf(operand, trace, row));
    const ifChosen = (choice: number): Wires => {
      if (!f) return knownWires(leafTimeline(hole.atoms[choice], trace, hole.scope)(row), trace.length);
      const node = connect(connectors[choice], hole.marker, g && hole.marker);
      return node.kind === "unary"
        ? circuit.unary(node.operator, f, trace, node.window)
        : circuit.binary(node.operator, f, g, trace);
    };
    this.meter.spend(choices.length * (1 + trace.length / 20));
    return choices.reduce(
      (wires, chosen, choice) => ifChosen(choice).map((wire, i) => circuit.or(wires[i], circuit.and(chosen, wire))),
      knownWires([], trace.length),
    );
  }

  /** Gives the solver the gates that the wire depends on, and returns its literal. */
  #literal(wire: Wire): number {
    const { left, right } = this.#circuit;
    const known = (each: Wire): number => (this.#variables.get(each >> 1) as number) * (each & 1 ? -1 : 1);
    const fresh: number[] = [];
    for (const waiting = [wire >> 1]; waiting.length > 0; ) {
      const node = waiting.pop() as number;
      if (this.#variables.has(node)) continue;
      this.#variables.set(node, this.solver.newVariable());
      if (left[node] < 0) continue;
      fresh.push(node);
      waiting.push(left[node] >> 1, right[node] >> 1);
    }
    for (const node of fresh) {
      const [gate, a, b] = [2 * node, left[node], right[node]].map(known);
      for (const clause of [
        [-gate, a],
        [-gate, b],
        [gate, -a, -b],
      ])
        this.solver.add(clause);
    }
    return known(wire);
  }
}

export function fillerByClauses(
  task: Task,
  sketch: Sketch,
  standings: Standings,
  meter: WorkMeter,
  memoryBytes: number,
): Filler {
  const connectors = connectorsOf(task.language);
  const grounded = new Map(task.examples.map((example) => [example, ground(sketch, example, meter, memoryBytes)]));
  const of = (example: Example): Grounded => grounded.get(example) as Grounded;
  const smallestFirst = task.examples.toSorted((a, b) => of(a).gates.length - of(b).gates.length);
  const solve = (size: number, chains: readonly Chain[]): void =>
    withMiniSat(memoryBytes, meter, (sat) => {
      const solver = new BoundedSolver(sat);
      const encoding = new Encoding(solver, meter, memoryBytes, sketch.holes, chains, connectors);
      const encoded = new Set<Example>();
      for (
        let model = solver.solveBelow(standings.toLead(size));
        model;
        model = solver.solveBelow(standings.toLead(size))
      ) {
        const bodies = encoding.decode(model);
        const formula = sketch.fill(bodies);
        const wrong = smallestFirst.filter(({ trace, weight }) => satisfies(formula, trace) !== weight > 0);
        meter.spend(20 * smallestFirst.length);
        const cost = totalWeight(wrong);
        if (cost < standings.toLead(size)) standings.add(size, { bodies, cost });
        const next = wrong.find((example) => !encoded.has(example));
        if (!next) continue;
        encoded.add(next);
        encoding.add(next.trace, of(next));
      }
    });
  return {
    exhaust(size) {
      for (const split of splitsOf(size, sketch.holes.length)) {
        for (const chains of product(split.map((own) => () => chainsOf(own, connectors)))) {
          if (standings.toLead(size) > 0) solve(size, chains);
        }
      }
    },
  };
}
