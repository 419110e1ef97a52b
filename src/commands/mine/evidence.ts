import { cached } from "../../cached.ts";
import { leafTimeline, type Timeline } from "../../logic/leaves.ts";
import { applyUnary } from "../../logic/span-operators.ts";
import { complement, type Spans, sizeOf } from "../../logic/spans.ts";
import { objectsOf, type Trace } from "../../logic/trace.ts";
import { assignmentsOf } from "./facts.ts";
import type { Link, Literal, Rule } from "./rule.ts";

/** An assignment under which a trigger holds, and when it does. */
interface Occasion {
  readonly objects: readonly number[];
  readonly moments: Spans;
}

export const BROKEN = -1;

const OPERATORS = { sometime: "O", earlier: "O", forever: "G", next: "X", later: "F" } as const;

function isWithin(inner: Spans, outer: Spans): boolean {
  for (let i = 0, j = 0; i < inner.length; i += 2) {
    while (j < outer.length && outer[j + 1] < inner[i + 1]) j += 2;
    if (j === outer.length || outer[j] > inner[i]) return false;
  }
  return true;
}

/** Tests rules on one trace, and keeps what they have in common. */
export class Evidence {
  /** The last state, or the loop of a lasso. */
  private readonly end: Spans;
  private readonly timelines = new Map<Literal, Timeline>();

  constructor(private readonly trace: Trace) {
    this.end = [trace.loop ?? trace.length - 1, trace.length];
  }

  private timelineOf(literal: Literal, { variables }: Rule): Timeline {
    return cached(this.timelines, literal, () => {
      const scope = variables.map(({ name }) => name);
      const holds = leafTimeline(literal.leaf, this.trace, scope);
      const signed: Timeline = literal.positive ? holds : (objects) => complement(holds(objects), this.trace.length);
      const fixed = scope.length === 0 ? signed([]) : undefined;
      return fixed ? (): Spans => fixed : signed;
    });
  }

  /** The same for all rules with these variables and this trigger. */
  occasionsOf(rule: Rule): Occasion[] {
    const { trigger, variables } = rule;
    const trace = this.trace;
    let assignments: number[][] = [[]];
    if (variables.length > 0) {
      assignments =
        trigger?.positive && trigger.leaf.kind === "atom"
          ? assignmentsOf(trigger.leaf, variables, trace)
          : objectsOf(trace, variables[0].type).map((object) => [object]);
    }
    const timeline: Timeline = trigger ? this.timelineOf(trigger, rule) : () => [0, trace.length];
    return assignments
      .map((objects) => ({ objects, moments: timeline(objects) }))
      .filter(({ moments }) => moments.length > 0);
  }

  breaks(rule: Rule): boolean {
    return this.strengthOf(rule, this.occasionsOf(rule)) === BROKEN;
  }

  private allowedMoments(link: Link, effect: Spans): Spans {
    if (link === "always" || link === "finally" || link === "often" || link === "now") return effect;
    return applyUnary(OPERATORS[link], effect, this.trace);
  }

  private isKept(link: Link, moments: Spans, allowed: Spans): boolean {
    if (link === "sometime") return allowed.length > 0;
    if (link === "often") return (allowed.at(-1) ?? 0) > this.end[0];
    return isWithin(link === "finally" ? this.end : moments, allowed);
  }

  /**
   * BROKEN, or the mean share of moments at which the trigger would have broken the rule; for a landmark or a final
   * state, at which ending the trace would have. So a rule that is vacuous, or true from the start, has strength 0.
   */
  strengthOf(rule: Rule, occasions: readonly Occasion[]): number {
    const { link } = rule;
    const effect = this.timelineOf(rule.effect, rule);
    let allowedCount = 0;
    for (const { objects, moments } of occasions) {
      const allowed = this.allowedMoments(link, effect(objects));
      if (!this.isKept(link, moments, allowed)) return BROKEN;
      // `X` fails in the last state whatever its operand, which is no credit to the rule.
      allowedCount += sizeOf(allowed) + (link === "next" && this.trace.loop === undefined ? 1 : 0);
    }
    return link === "always" ? 1 : 1 - allowedCount / (occasions.length * this.trace.length);
  }
}
