import { cached } from "../../../cached.ts";
import { fillSpans } from "../../../logic/spans.ts";
import type { Trace, Universe } from "../../../logic/trace.ts";
import type { Problem } from "../../../pddl/model.ts";
import type { Move } from "../../../pddl/replay/replay.ts";
import { Simulator } from "../../../pddl/replay/simulator.ts";
import { problemOf } from "../../../pddl/traces.ts";
import { type Random, randomBelow, seededRandom, shuffled } from "../../../random.ts";
import { CONTROL } from "../../../tuning.ts";
import { factsAt, Setting, Situation } from "./situation.ts";

/** A ground action in a state of a plan. */
export interface Choice {
  readonly trace: Trace;
  readonly situation: Situation;
  readonly objects: readonly number[];
  readonly move: Move;
  /** The step that led to the state. */
  readonly previous?: Move;
}

/** When the plans took an action, and when they passed it over although it was applicable. */
export interface Choices {
  readonly taken: Choice[];
  /** An even sample of `passedCount`. */
  readonly passed: Choice[];
  passedCount: number;
}

export function nameOf({ actions }: Move): string {
  return actions[0].name;
}

export function movesOf(trace: Trace): Move[] {
  const { domain } = problemOf(trace) as Problem;
  const moves: Move[] = new Array(trace.length - 1);
  for (const [name, actions] of domain.actions) {
    for (const { args, spans } of trace.relations.action.get(name) ?? []) {
      fillSpans(moves, spans, { actions, objects: args });
    }
  }
  return moves;
}

function isSame(a: Move, b: Move): boolean {
  return a.actions === b.actions && a.objects.every((object, i) => object === b.objects[i]);
}

function samplePassed(choices: Choices, choice: Choice, random: Random): void {
  const seen = choices.passedCount++;
  const place = seen < CONTROL.mostPassed ? seen : randomBelow(random, seen + 1);
  if (place < CONTROL.mostPassed) choices.passed[place] = choice;
}

/** By action. Of much data, it reads plans in a random order for as long as its work lasts. */
export function choicesIn(traces: readonly Trace[]): Map<string, Choices> {
  const random = seededRandom(0);
  const byAction = new Map<string, Choices>();
  const settings = new Map<Universe, Setting>();
  const choicesOf = (move: Move): Choices =>
    cached(byAction, nameOf(move), () => ({ taken: [], passed: [], passedCount: 0 }));
  let [steps, work] = [0, 0];
  for (const trace of shuffled(random, traces)) {
    const simulator = new Simulator(problemOf(trace) as Problem, CONTROL.mostMoves);
    const setting = cached(settings, trace.universe, () => new Setting(trace));
    const plan = movesOf(trace);
    for (const [position, step] of plan.entries()) {
      if (++steps > CONTROL.mostSteps || work > CONTROL.readingWork) return byAction;
      const situation = new Situation(setting, factsAt(trace, position));
      const previous = plan[position - 1];
      const choiceOf = (move: Move): Choice => ({ trace, situation, objects: move.objects, move, previous });
      choicesOf(step).taken.push(choiceOf(step));
      for (const move of simulator.moves()) {
        if (!isSame(move, step)) samplePassed(choicesOf(move), choiceOf(move), random);
      }
      simulator.take(step);
      // Each fact of the state is later indexed a few times, and once with a set of objects.
      work += simulator.state.work + simulator.snapshot().facts.length * (8 + 2 * setting.words);
    }
  }
  return byAction;
}
