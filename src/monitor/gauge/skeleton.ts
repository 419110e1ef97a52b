// The robustness of operators without a window, in constant memory. All that they ask of the states to come is the value
// of a few subformulas in the next one. Min and max commute with any monotone map, so a value that depends on those
// unknowns is fixed by a table: what it is when each of them is 1 or -1.

import type { Formula } from "../../logic/formula.ts";
import { type Operator, PROPERTIES } from "../../logic/operators.ts";
import { isLocal, type Reach, reachOfNode } from "../../logic/reach.ts";
import type { Stretch } from "./recent.ts";

const MAX_UNKNOWNS = 8;

/** Says why the robustness of a formula cannot be kept up to date. */
export class Ungauged extends Error {}

/** The value of the node `target` in the next state or the one before, or `atEdge` if there is none. */
interface Link {
  readonly kind: "ahead" | "behind";
  readonly slot: number;
  readonly atEdge: number;
  target: number;
}

type Node =
  | Link
  | { readonly kind: "local"; readonly series: number; readonly sign: number }
  | { readonly kind: "min" | "max"; readonly a: number; readonly b: number };

export class Skeleton {
  private readonly nodes: Node[] = [];
  private readonly links: Record<Link["kind"], Link[]> = { ahead: [], behind: [] };
  private readonly root: number;
  private readonly values: Float64Array;
  /** The size of a table, whose index has a bit for each link ahead. */
  private readonly size: number;
  /** A table for each link behind and then the root's: after the settled states, and two to work in. */
  private readonly tables: Float64Array[];
  private hasBegun = false;

  /** `seriesOf` gives the number of a local formula's series. */
  constructor(
    formula: Formula,
    private readonly seriesOf: (local: Formula) => number,
  ) {
    this.root = this.compile(formula, 1);
    if (this.links.ahead.length > MAX_UNKNOWNS) {
      throw new Ungauged(`more than ${MAX_UNKNOWNS} operators without a window lie inside one another`);
    }
    this.values = new Float64Array(this.nodes.length);
    this.size = 2 ** this.links.ahead.length;
    this.tables = [0, 1, 2].map(() => new Float64Array(this.size * (this.links.behind.length + 1)));
  }

  clear(): void {
    this.hasBegun = false;
  }

  /** Takes in the settled positions for good, and gives the robustness if the trace ends with the others. */
  advance({ series, from, settled, length }: Stretch): number {
    const { tables } = this;
    let latest = this.hasBegun ? tables[0] : undefined;
    for (let position = from; position < length; position++) {
      const next = latest === tables[1] ? tables[2] : tables[1];
      this.step(latest, next, series, position);
      latest = next;
      if (position === settled - 1) tables[0].set(next);
    }
    this.hasBegun ||= settled > from;
    const atEnd = this.links.ahead.reduce((set, { atEdge, slot }) => (atEdge > 0 ? set | (1 << slot) : set), 0);
    return (latest as Float64Array)[this.links.behind.length * this.size + atEnd];
  }

  private step(before: Float64Array | undefined, after: Float64Array, series: Stretch["series"], at: number): void {
    const { nodes, values, size } = this;
    const { behind } = this.links;
    for (let set = 0; set < size; set++) {
      for (let i = 0; i < nodes.length; i++) {
        const node = nodes[i];
        switch (node.kind) {
          case "local":
            values[i] = node.sign * series[node.series][at];
            break;
          case "min":
            values[i] = Math.min(values[node.a], values[node.b]);
            break;
          case "max":
            values[i] = Math.max(values[node.a], values[node.b]);
            break;
          case "ahead":
            values[i] = (set >> node.slot) & 1 ? 1 : -1;
            break;
          default:
            values[i] = before ? this.lookUp(before, node.slot * size) : node.atEdge;
        }
      }
      for (let slot = 0; slot < behind.length; slot++) after[slot * size + set] = values[behind[slot].target];
      after[behind.length * size + set] = before ? this.lookUp(before, behind.length * size) : values[this.root];
    }
  }

  /** A table of the state before, with this state's values for its unknowns: their Sugeno integral. */
  private lookUp(tables: Float64Array, offset: number): number {
    const { ahead } = this.links;
    let best = tables[offset];
    for (let i = 0; i < ahead.length; i++) {
      const level = this.values[ahead[i].target];
      let set = 0;
      for (let j = 0; j < ahead.length; j++) if (this.values[ahead[j].target] >= level) set |= 1 << j;
      best = Math.max(best, Math.min(level, tables[offset + set]));
    }
    return best;
  }

  private add(node: Node): number {
    return this.nodes.push(node) - 1;
  }

  /** "Or" for sign 1, "and" for -1. */
  private join(sign: number, a: number, b: number): number {
    return this.add({ kind: sign > 0 ? "max" : "min", a, b });
  }

  /** With sign -1, of the formula's negation. So every node rises with the unknowns. */
  private compile(formula: Formula, sign: number): number {
    if (isLocal(formula)) return this.add({ kind: "local", series: this.seriesOf(formula), sign });
    if ((formula.kind !== "unary" && formula.kind !== "binary") || formula.window) {
      const holder = formula.kind === "weighted" ? "weight" : formula.kind === "comparison" ? "term" : "window";
      throw new Ungauged(`a ${holder} under a temporal operator depends on states at any distance`);
    }
    const { operator } = formula;
    const [f, g] = formula.kind === "unary" ? [undefined, formula.operand] : [formula.left, formula.right];
    const either = (way: number, signOfF: number, signOfG: number): number =>
      this.join(way, this.compile(f as Formula, signOfF), this.compile(g, signOfG));
    if (operator === "!") return this.compile(g, -sign);
    if (operator === "<->") return this.join(-sign, either(sign, -sign, sign), either(sign, sign, -sign));
    const reach = reachOfNode(formula);
    if (!reach) return either(operator === "&" ? -sign : sign, operator === "->" ? -sign : sign, sign);
    return this.temporal(operator, reach, sign, f && this.compile(f, sign), this.compile(g, sign));
  }

  /** Unfolds the operator by one step, as `f U g` is `g | (f & X (f U g))`. */
  private temporal(operator: Operator, reach: Reach, sign: number, left: number | undefined, right: number): number {
    const links = this.links[reach.direction];
    const link = {
      kind: reach.direction,
      slot: links.length,
      atEdge: PROPERTIES[operator].universal ? sign : -sign,
      target: right,
    };
    links.push(link);
    const further = this.add(link);
    if (reach.extent === "step") return further;
    const way = PROPERTIES[operator].universal && operator !== "W" ? -sign : sign;
    link.target = this.join(way, right, left === undefined ? further : this.join(-way, left, further));
    return link.target;
  }
}
