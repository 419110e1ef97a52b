import type { BinaryOperator, TimeWindow, UnaryOperator } from "../../logic/formula.ts";
import { periodOf, stateAt } from "../../logic/lasso.ts";
import { DUALS } from "../../logic/negation.ts";
import { fillSpans } from "../../logic/spans.ts";
import { horizonOf } from "../../logic/unrolling.ts";
import { type Clock, mirrorClock, windowRanges } from "../../logic/windows.ts";
import { LimitReached } from "../../work-meter.ts";

/** Twice the number of a node, plus 1 if it is negated. Node 0 is false. */
export type Wire = number;
export const [LOW, HIGH] = [0, 1];
/** A wire for each position of a trace. */
export type Wires = readonly Wire[];

const BYTES_A_NODE = 48;
const negated = (wires: Wires): Wires => wires.map((wire) => wire ^ 1);

/** An and-inverter graph in which constants fold away, and the operators of the logic on it. */
export class Circuit {
  /** The operands of each gate. An input has its negative tag on the left, and any number on the right. */
  readonly left: number[] = [LOW];
  readonly right: number[] = [LOW];

  constructor(private readonly memoryBytes: number) {}

  node(left: number, right: number): Wire {
    if (this.left.length * BYTES_A_NODE > this.memoryBytes) throw new LimitReached("memory");
    this.right.push(right);
    return 2 * (this.left.push(left) - 1);
  }

  and(a: Wire, b: Wire): Wire {
    if (a === LOW || b === LOW) return LOW;
    return a === HIGH || a === b ? b : b === HIGH ? a : this.node(a, b);
  }

  or(a: Wire, b: Wire): Wire {
    return this.and(a ^ 1, b ^ 1) ^ 1;
  }

  /** Only the first `count` positions of the result need be right. */
  unary(operator: UnaryOperator, f: Wires, clock: Clock, window?: TimeWindow, count = f.length): Wires {
    if (operator === "!") return negated(f);
    if (operator === "X") return [...f.slice(1), f[clock.loop ?? f.length] ?? LOW];
    if (operator === "Y") return [LOW, ...f.slice(0, -1)];
    if (operator !== "F" && operator !== "O")
      return negated(this.unary(DUALS[operator], negated(f), clock, window, count));
    return this.binary(
      operator === "F" ? "U" : "S",
      f.map(() => HIGH),
      f,
      clock,
      window,
      count,
    );
  }

  binary(operator: BinaryOperator, f: Wires, g: Wires, clock: Clock, window?: TimeWindow, count = f.length): Wires {
    const more = clock.loop === undefined ? 0 : horizonOf({ operator, window }, periodOf(clock));
    if (more > 0) {
      const length = f.length + more;
      const [left, right] = [f, g].map((wires) => Array.from({ length }, (_, i) => wires[stateAt(clock, i)]));
      return this.binary(operator, left, right, { length }, window, count).slice(0, f.length);
    }
    switch (operator) {
      case "&":
        return f.map((wire, i) => this.and(wire, g[i]));
      case "|":
        return f.map((wire, i) => this.or(wire, g[i]));
      case "->":
        return f.map((wire, i) => this.or(wire ^ 1, g[i]));
      case "<->":
        return f.map((wire, i) => this.and(this.or(wire ^ 1, g[i]), this.or(wire, g[i] ^ 1)));
      case "U":
        return window ? this.untilWithin(f, g, clock, window, count) : this.until(f, g, LOW);
      case "W":
        return this.until(f, g, HIGH);
      case "R":
        return negated(this.until(negated(f), negated(g), LOW));
      case "S":
        return this.binary("U", f.toReversed(), g.toReversed(), mirrorClock(clock), window).toReversed();
    }
  }

  private until(f: Wires, g: Wires, afterTheEnd: Wire): Wires {
    const wires = [...g];
    for (let i = f.length - 1, later = afterTheEnd; i >= 0; later = wires[i--])
      wires[i] = this.or(g[i], this.and(f[i], later));
    return wires;
  }

  private untilWithin(f: Wires, g: Wires, clock: Clock, window: TimeWindow, count: number): Wires {
    const { starts, ends } = windowRanges(clock, window, count);
    return f.map((_, i) => {
      let wire = LOW;
      for (let j = i < count ? ends[i] - 1 : -1; j >= i; j--)
        wire = this.or(j >= starts[i] ? g[j] : LOW, this.and(f[j], wire));
      return wire;
    });
  }

  /** For each node, whether one of the wires depends on it. */
  coneOf(wires: Wires): Uint8Array {
    const needed = new Uint8Array(this.left.length);
    for (const wire of wires) needed[wire >> 1] = 1;
    for (let node = needed.length - 1; node > 0; node--) {
      if (!needed[node] || this.left[node] < 0) continue;
      needed[this.left[node] >> 1] = 1;
      needed[this.right[node] >> 1] = 1;
    }
    return needed;
  }
}

/** The wires of something that is known: `HIGH` within the spans. */
export function knownWires(spans: readonly number[], length: number): Wires {
  const wires = new Array<Wire>(length).fill(LOW);
  fillSpans(wires, spans, HIGH);
  return wires;
}
