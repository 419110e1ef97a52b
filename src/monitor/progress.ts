import { cached } from "../cached.ts";
import { compareExisting } from "../logic/arithmetic.ts";
import { type TimeWindow, UNBOUNDED } from "../logic/formula.ts";
import { sideOfWindow } from "../logic/windows.ts";
import { type Amount, amountAtEnd, isInWindow, type ObligationWithSides } from "./amount.ts";
import { settledComparison } from "./amount-bounds.ts";
import { type Clock, isOver } from "./clock.ts";
import { type Decision, Diagrams, NO, type Obligation, OPEN, UNTIMED, WAITING, YES } from "./diagram.ts";
import { type Inputs, isTerm, type LogicInstruction, type Program } from "./program.ts";
import { TermProgression } from "./progress-terms.ts";
import type { Moment, Residue } from "./residue.ts";

type Windowed = LogicInstruction & { readonly window: TimeWindow };

/** Rewrites a residue for one more state: formula progression, on decision diagrams so that it stays small. */
class Progression {
  private readonly diagrams = new Diagrams();
  private readonly values: Decision[] = [];
  private readonly memories: Decision[] = [];
  private readonly origins: Moment<Decision>[][] = [];
  /** By the id of a node of the state before. */
  private readonly rewritten: Decision[] = [NO, YES];
  /** Comparisons that were asked in different states become one obligation once they stand alike. */
  private readonly comparisons = new Map<string, ObligationWithSides>();
  private readonly advanced = new Map<Obligation, Decision>();
  private readonly terms: TermProgression;

  constructor(
    private readonly program: Program,
    private readonly before: Residue | undefined,
    private readonly clock: Clock,
  ) {
    this.terms = new TermProgression({ clock, values: this.values, rewrite: (condition) => this.rewrite(condition) });
  }

  run({ truths, numbers }: Inputs): Residue {
    const { before, terms, memories, origins } = this;
    for (const [index, instruction] of this.program.instructions.entries()) {
      if (isTerm(instruction)) terms.amounts[index] = terms.ask(instruction, numbers, before?.histories);
      else if (instruction.operator === "input") this.values[index] = truths[instruction.a] === "1" ? YES : NO;
      else this.values[index] = this.valueOf(instruction, index);
    }
    const value = before ? this.rewrite(before.value) : this.values[this.program.root];
    const watched = this.program.watched?.map((term, i) =>
      before?.watched ? terms.advance(before.watched[i]) : terms.amounts[term],
    );
    return value.test || watched
      ? { value, memories, origins, histories: terms.histories, watched }
      : { value, memories: [], origins: [], histories: [] };
  }

  private valueOf(instruction: LogicInstruction, index: number): Decision {
    const { operator, a, b, window } = instruction;
    const { diagrams } = this;
    const [f, g] = [this.values[a], this.values[b]];
    const later = (target: number): Decision => diagrams.obligation({ instruction: target, phase: UNTIMED, since: 0 });
    switch (operator) {
      case "not":
        return diagrams.not(f);
      case "and":
        return diagrams.and(f, g);
      case "iff":
        return diagrams.choose(f, g, diagrams.not(g));
      case "next":
        return later(a);
      case "until":
        if (window) return this.untilWithin(index, this.clock.now);
        return g === YES || f === NO ? g : diagrams.or(g, diagrams.and(f, later(index)));
      case "previous": {
        const memory = this.recall();
        this.memories.push(f);
        return memory;
      }
      case "since": {
        if (window) return this.sinceWithin(f, g, window);
        const value = diagrams.or(g, diagrams.and(f, this.recall()));
        this.memories.push(value);
        return value;
      }
      case "compare":
        return this.comparison(index, this.clock.now, [this.terms.amounts[a], this.terms.amounts[b]]);
      default:
        return YES;
    }
  }

  /** The next memory. It speaks only of earlier instructions, whose values for this state are known by now. */
  private recall(): Decision {
    return this.before ? this.rewrite(this.before.memories[this.memories.length]) : NO;
  }

  /** Whether a window asked at `since` is met in this state or a later one. */
  private untilWithin(instruction: number, since: number): Decision {
    const { diagrams, values, clock } = this;
    const { a, b, window } = this.program.instructions[instruction] as Windowed;
    const phase = sideOfWindow(since, clock.now + clock.leastStep, window) < 0 ? WAITING : OPEN;
    const later = isOver(window, since, clock)
      ? NO
      : diagrams.and(values[a], diagrams.obligation({ instruction, phase, since }));
    return sideOfWindow(since, clock.now, window) === 0 ? diagrams.or(values[b], later) : later;
  }

  private sinceWithin(f: Decision, g: Decision, window: TimeWindow): Decision {
    const { diagrams } = this;
    const { now } = this.clock;
    const earlier = this.before?.origins[this.origins.length] ?? [];
    const origins = [
      ...earlier.map(({ time, value }) => ({ time, value: diagrams.and(f, this.rewrite(value)) })),
      { time: now, value: g },
    ];
    const kept: Moment<Decision>[] = [];
    let holds = NO;
    // Newest first. Inside the window a newer origin lasts longer, so an older one is needed only if it adds a case.
    for (const origin of origins.reverse()) {
      const side = sideOfWindow(origin.time, now, window);
      const more = side === 0 ? diagrams.or(holds, origin.value) : holds;
      if (side < 0 ? origin.value !== NO : more !== holds && window[1] < UNBOUNDED) kept.push(origin);
      holds = more;
    }
    // In a window without an end, all that are inside stay there, and their age no longer matters.
    if (window[1] >= UNBOUNDED && holds !== NO) kept.push({ time: now - 2 * window[0], value: holds });
    this.origins.push(kept.reverse());
    return holds;
  }

  /**
   * Whether the comparison's verdict is other than `presumed`. No obligation is met if the trace ends, so its obligation
   * says that the verdict will differ from the present one.
   */
  private comparison(instruction: number, since: number, sides: readonly Amount[], presumed = false): Decision {
    const { comparator = "=" } = this.program.instructions[instruction] as LogicInstruction;
    const verdict = settledComparison(sides[0], comparator, sides[1], this.clock);
    if (verdict !== undefined) return verdict === presumed ? NO : YES;
    const holdsAtEnd = compareExisting(amountAtEnd(sides[0]), comparator, amountAtEnd(sides[1]));
    const own: ObligationWithSides = { instruction, phase: WAITING, since, sides, holdsAtEnd };
    const obligation = sides.some(isInWindow)
      ? own
      : cached(this.comparisons, `${instruction} ${sides.map((side) => this.terms.keyOf(side))}`, () => own);
    return this.diagrams.obligation(obligation, holdsAtEnd === presumed);
  }

  private isMet(obligation: ObligationWithSides): Decision {
    const { instruction, phase, since, sides, holdsAtEnd } = obligation;
    if (!sides) return phase === UNTIMED ? this.values[instruction] : this.untilWithin(instruction, since);
    return cached(this.advanced, obligation, () => {
      const advanced = sides.map((side) => this.terms.advance(side));
      return this.comparison(instruction, since, advanced, holdsAtEnd);
    });
  }

  private rewrite(root: Decision): Decision {
    const { rewritten } = this;
    // A diagram is as deep as a window is long, so a stack stands in for recursion.
    for (const stack = [root]; !rewritten[root.id]; ) {
      const { id, test, low, high } = stack[stack.length - 1];
      if (!rewritten[low.id]) stack.push(low);
      else if (!rewritten[high.id]) stack.push(high);
      else {
        rewritten[id] = this.diagrams.choose(this.isMet(test as Obligation), rewritten[high.id], rewritten[low.id]);
        stack.pop();
      }
    }
    return rewritten[root.id];
  }
}

/** There is no residue before the first state. */
export function progress(program: Program, before: Residue | undefined, inputs: Inputs, clock: Clock): Residue {
  return new Progression(program, before, clock).run(inputs);
}
