import { mixed } from "../arithmetic.ts";
import { InputError } from "../errors.ts";

/** "There is a next state, and this instruction holds from there on". For a window, `since` is when it was asked. */
export interface Obligation {
  readonly instruction: number;
  readonly phase: typeof UNTIMED | typeof WAITING | typeof OPEN;
  readonly since: number;
}

export const [OPEN, WAITING, UNTIMED] = [0, 1, 2] as const;

/** A node of a reduced, ordered binary decision diagram over obligations. */
export interface Decision {
  readonly id: number;
  readonly test?: Obligation;
  readonly low: Decision;
  readonly high: Decision;
}

export const NO = { id: 0 } as Decision;
export const YES = { id: 1 } as Decision;

const MAX_DECISIONS = 500_000;

/**
 * Positive if `a` is tested before `b`. New obligations go on top, where adding them is cheap. Waiting windows are
 * grouped by time, which keeps related ones close; open windows by instruction, so that `node` can merge them.
 */
function order(a: Obligation, b: Obligation): number {
  const [byTime, byInstruction] = [a.since - b.since, a.instruction - b.instruction];
  return a.phase - b.phase || (a.phase === WAITING ? byTime || byInstruction : byInstruction || byTime);
}

function firstTested(a?: Obligation, b?: Obligation): Obligation | undefined {
  return a && (!b || order(a, b) >= 0) ? a : b;
}

function comesFirst(test: Obligation, below: Decision): boolean {
  return !below.test || order(test, below.test) > 0;
}

function withoutOlderWindows(decision: Decision, { instruction }: Obligation): Decision {
  let rest = decision;
  while (rest.test?.instruction === instruction) rest = rest.low;
  return rest;
}

const FLOAT = new Float64Array(1);
const HALVES = new Int32Array(FLOAT.buffer);

/** Small enough to be a cheap key. Making a string for each node took most of the time of a step. */
function hashOf({ instruction, since }: Obligation, low: Decision, high: Decision): number {
  FLOAT[0] = since + 0;
  return mixed(mixed(mixed(mixed(mixed(1, HALVES[0]), HALVES[1]), instruction), low.id), high.id) >>> 3;
}

/** The diagrams of one step. Each step starts a new set, so memory does not grow with the trace. */
export class Diagrams {
  /** By a hash of their parts. Where that is taken, by the next free number. */
  private readonly unique = new Map<number, Decision>();
  private readonly choices = new Map<string, Decision>();

  obligation(test: Obligation, isMet = true): Decision {
    return isMet ? this.node(test, NO, YES) : this.node(test, YES, NO);
  }

  not(f: Decision): Decision {
    return this.choose(f, NO, YES);
  }

  and(f: Decision, g: Decision): Decision {
    return this.choose(f, g, NO);
  }

  or(f: Decision, g: Decision): Decision {
    return this.choose(f, YES, g);
  }

  /** If f then g else h. */
  choose(f: Decision, g: Decision, h: Decision): Decision {
    if (!f.test || g === h) return f === NO ? h : g;
    if (g === YES && h === NO) return f;
    if (!f.low.test && !f.high.test && comesFirst(f.test, g) && comesFirst(f.test, h)) {
      return f.high === YES ? this.node(f.test, h, g) : this.node(f.test, g, h);
    }
    const key = `${f.id} ${g.id} ${h.id}`;
    const known = this.choices.get(key);
    if (known) return known;
    const test = firstTested(f.test, firstTested(g.test, h.test)) as Obligation;
    const side = (of: Decision, branch: "low" | "high"): Decision =>
      of.test && order(of.test, test) === 0 ? of[branch] : of;
    const low = this.choose(side(f, "low"), side(g, "low"), side(h, "low"));
    const result = this.node(test, low, this.choose(side(f, "high"), side(g, "high"), side(h, "high")));
    if (this.choices.set(key, result).size > MAX_DECISIONS) {
      throw new InputError("the formula keeps too many cases open to be monitored");
    }
    return result;
  }

  private node(test: Obligation, whenFalse: Decision, high: Decision): Decision {
    // An open window that ends later is met whenever an older one is. So only one of them needs to be kept.
    const low = test.phase === OPEN ? withoutOlderWindows(whenFalse, test) : whenFalse;
    if (low === (test.phase === OPEN ? withoutOlderWindows(high, test) : high)) return high;
    let hash = hashOf(test, low, high);
    for (let known = this.unique.get(hash); known; known = this.unique.get(++hash)) {
      if (known.low === low && known.high === high && order(known.test as Obligation, test) === 0) return known;
    }
    const node = { id: this.unique.size + 2, test, low, high };
    this.unique.set(hash, node);
    return node;
  }
}

/** The value if the trace ends here, which meets no obligation. */
export function valueAtEnd(decision: Decision): boolean {
  let node = decision;
  while (node.test) node = node.low;
  return node === YES;
}

/** The inner nodes under the roots, children before parents, in an order that depends only on their shape. */
export function nodesUnder(roots: readonly Decision[]): Decision[] {
  const done = new Set([NO, YES]);
  const stack = [...roots];
  for (let node = stack.at(-1); node; node = stack.at(-1)) {
    if (done.has(node)) stack.pop();
    else if (!done.has(node.low)) stack.push(node.low);
    else if (!done.has(node.high)) stack.push(node.high);
    else done.add(node);
  }
  return [...done].slice(2);
}
