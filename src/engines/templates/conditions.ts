// A condition is a body without temporal operators. It cannot tell apart points at which every atom is alike, so for
// conditions all traces shrink to a few small demands. These also give a graded cost: `G (a -> b)` fails every positive
// trace that `G (a & c -> b)` is right about, but at few of their points.
import { SequenceNumbers } from "../../sequence-numbers.ts";
import { stopIfSpent, type WorkMeter } from "../../work-meter.ts";
import { Circuit, HIGH, LOW, type Wire, type Wires } from "./circuit.ts";
import { type Grounded, prune } from "./ground.ts";
import { HoleTable, type Instance } from "./hole-table.ts";
import type { Stored } from "./packs.ts";

/** Graded costs are whole numbers too. */
const PARTS_A_WEIGHT = 1000;

/** Like a `Circuit`, but each node exists once, and a gate joins a set of wires. */
class SharedCircuit {
  /** A gate's wires, or an input's word from each pack of atoms. */
  readonly #nodes = new SequenceNumbers<number[]>();
  /** For each input. */
  readonly #holes = new Map<number, number>();

  constructor(private readonly meter: WorkMeter) {
    this.#nodes.numberOf([], -1);
  }

  isInput(wire: Wire): boolean {
    return this.#holes.has(wire >> 1);
  }

  /** A wire for each point of trace t. */
  inputsOf({ grounded, tables }: Instance, t: number): Wires {
    stopIfSpent(this.meter);
    const wires: Wire[] = [];
    for (const [hole, { atoms, starts }] of tables.entries()) {
      let words: number[] = [];
      for (const point of grounded[t].sites[hole].points) {
        for (let i = 0; i < atoms.length; i++) words[i] = (atoms[i].wide as Int32Array)[starts.wide[t] + point];
        const node = this.#nodes.numberOf(words, hole + 1);
        wires.push(2 * node);
        if (this.#nodes.sequences[node] !== words) continue;
        this.#holes.set(node, hole);
        this.meter.spend(1);
        words = [];
      }
      this.meter.spend(0.05 * atoms.length * grounded[t].sites[hole].points.length);
    }
    return wires;
  }

  /** The wires whose conjunction is the trace's demand. */
  conjunctsOf({ gates, demands: [demand] }: Grounded, inputs: Wires): Wires {
    stopIfSpent(this.meter);
    this.meter.spend(0.06 * gates.length);
    const first = 1 + inputs.length;
    const wires = new Int32Array(first + gates.length / 2);
    wires.set(inputs, 1);
    // A gate that is read once, and not negated, is merged into its reader.
    const reads = new Int32Array(wires.length);
    for (const wire of gates) reads[wire >> 1] += 1 + (wire & 1);
    const wireOf = (wire: Wire): Wire => wires[wire >> 1] ^ (wire & 1);
    for (let node = first; node < wires.length; node++) {
      if (reads[node] === 1) continue;
      const operands = new Set<Wire>();
      for (const merged = [node]; merged.length > 0; ) {
        const at = 2 * ((merged.pop() as number) - first);
        for (let i = at; i < at + 2; i++) {
          if (gates[i] >> 1 >= first && reads[gates[i] >> 1] === 1) merged.push(gates[i] >> 1);
          else operands.add(wireOf(gates[i]));
        }
      }
      wires[node] = this.#and(operands);
    }
    return this.#split(wireOf(demand));
  }

  #split(whole: Wire): Wires {
    const parts = new Set([whole]);
    const isGate = (wire: Wire): boolean => wire > HIGH && !(wire & 1) && !this.isInput(wire);
    for (const wire of parts) if (isGate(wire)) for (const part of this.#nodes.sequences[wire >> 1]) parts.add(part);
    return [...parts].filter((wire) => wire !== HIGH && !isGate(wire));
  }

  /** A trace of one position, whose rows are the inputs' words. */
  grounded(demands: Wires, holes: number): Omit<Grounded, "weights"> {
    const { sequences } = this.#nodes;
    const cone = new Set(demands.map((wire) => wire >> 1));
    for (const node of cone) if (!this.#holes.has(node)) for (const wire of sequences[node]) cone.add(wire >> 1);
    const circuit = new Circuit(Infinity);
    const rows = Array.from({ length: holes }, (): number[][] => []);
    const wires = new Map<number, Wire>();
    const wireOf = (wire: Wire): Wire => (wires.get(wire >> 1) as Wire) ^ (wire & 1);
    for (const node of Int32Array.from(cone).sort()) {
      const hole = this.#holes.get(node);
      if (hole !== undefined) wires.set(node, circuit.node(~hole, rows[hole].push(sequences[node]) - 1));
      else
        wires.set(
          node,
          sequences[node].reduce((all, wire) => circuit.and(all, wireOf(wire)), HIGH),
        );
    }
    this.meter.spend(5 + 0.3 * circuit.left.length);
    return prune(circuit, demands.map(wireOf), 1, rows);
  }

  #and(operands: Set<Wire>): Wire {
    this.meter.spend(0.6);
    if (operands.has(LOW)) return LOW;
    operands.delete(HIGH);
    const sorted = [...operands].sort((a, b) => a - b);
    return sorted.length > 1 ? 2 * this.#nodes.numberOf(sorted) : (sorted[0] ?? HIGH);
  }
}

/**
 * An instance on which conditions cost 0 if they are separators. A trace's weight is shared among its conjuncts, and each
 * conjunct stays only with the smallest trace that has it.
 */
export function conditionsOf(instance: Instance, meter: WorkMeter): Instance & { readonly maySeparate: boolean } {
  const shared = new SharedCircuit(meter);
  const inputs = instance.grounded.map((_, t) => shared.inputsOf(instance, t));
  const plain = instance.grounded.map((each, t) => shared.conjunctsOf(each, inputs[t]));
  // What some trace forces need not be asked in the others, unless that shows that no condition separates.
  const forced = new Set(plain.flat().filter((wire) => shared.isInput(wire)));
  const settled = (wire: Wire): Wire => (forced.has(wire) ? HIGH : forced.has(wire ^ 1) ? LOW : wire);
  const shorter = plain.map((wires, t) =>
    forced.size === 0 || wires.every((wire) => forced.has(wire))
      ? wires
      : [
          ...wires.filter((wire) => forced.has(wire)),
          ...shared.conjunctsOf(instance.grounded[t], inputs[t].map(settled)),
        ],
  );
  const maySeparate = shorter.every((wires, t) => !wires.includes(LOW) || plain[t].includes(LOW));
  const conjuncts = maySeparate ? shorter : plain;
  const weights = new Map<Wire, number>();
  const owned = [...conjuncts.entries()]
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([t, wires]) => {
      const share = Math.ceil((PARTS_A_WEIGHT * instance.grounded[t].weights[0]) / wires.length);
      const fresh = wires.filter((wire) => wire !== LOW && !weights.has(wire));
      for (const wire of wires) weights.set(wire, (weights.get(wire) ?? 0) + share);
      return fresh;
    });
  const grounded = owned
    .filter((wires) => wires.length > 0)
    .map((wires) => ({
      ...shared.grounded(wires, instance.tables.length),
      weights: wires.map((wire) => weights.get(wire) as number),
    }));
  const tables = instance.tables.map(({ atoms }, hole) => {
    const sites = grounded.map((each) => each.sites[hole]);
    const rows = sites.flatMap((site) => site.rows);
    const packs = atoms.map(
      (pack, i): Stored => ({ ...pack, narrow: undefined, wide: Int32Array.from(rows, (words) => words[i]) }),
    );
    return new HoleTable(
      packs,
      sites,
      sites.map(() => ({ length: 1 })),
      meter,
    );
  });
  return { grounded, tables, maySeparate };
}
