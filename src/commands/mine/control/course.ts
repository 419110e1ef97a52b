import { sum } from "../../../arithmetic.ts";
import type { Trace } from "../../../logic/trace.ts";
import type { Problem } from "../../../pddl/model.ts";
import { type Move, replay } from "../../../pddl/replay/replay.ts";
import { Simulator, type Snapshot } from "../../../pddl/replay/simulator.ts";
import { holds } from "../../../pddl/replay/table.ts";
import { traceOf } from "../../../pddl/traces.ts";
import { anyOf, type Random } from "../../../random.ts";
import { CONTROL } from "../../../tuning.ts";
import { nameOf } from "./choices.ts";
import { type ControlRule, forbidsMove } from "./control-rule.ts";
import { type Attempt, findPlan } from "./planner.ts";
import { type FactsOf, Setting, Situation } from "./situation.ts";
import { actorAfter, isOutOfTurn, type TurnRule } from "./turn-rule.ts";

/** A control rule of either form. */
export type AnyRule = ControlRule | TurnRule;

/** Nothing if a move is not applicable. */
export function traceOfMoves(problem: Problem, moves: readonly Move[]): Trace | undefined {
  const names = [...problem.objects.keys()];
  const steps = moves.map((move) => ({ action: nameOf(move), args: move.objects.map((object) => names[object]) }));
  const run = replay(problem, steps, undefined, false);
  return run.failure ? undefined : { name: "", ...traceOf(run) };
}

/** Only a whole trace has the facts of the user's named predicates. */
export function canEnforce({ tests }: ControlRule, { domain }: Problem): boolean {
  return tests.every(({ condition }) => condition.parts.every(({ pattern }) => domain.predicates.has(pattern.name)));
}

/** A problem that is to be solved from where some moves end. */
export class Course {
  readonly moves: Move[];
  private readonly simulator: Simulator;
  private readonly setting: Setting;
  private start: Snapshot;

  constructor(problem: Problem, opening: readonly Move[]) {
    const simulator = new Simulator(problem, CONTROL.mostMoves);
    this.simulator = simulator;
    this.setting = new Setting(traceOfMoves(problem, []) as Trace);
    this.moves = [...opening];
    // On a sparser map some of these are not applicable, and take effect all the same.
    for (const move of opening) simulator.take(move);
    this.start = simulator.snapshot();
  }

  /** Moves the start on by a random walk. */
  stray(steps: number, random: Random): this {
    const { simulator } = this;
    simulator.restore(this.start);
    for (let step = 0; step < steps; step++) {
      const applicable = simulator.moves();
      if (applicable.length === 0) break;
      // Each action is as likely, however many objects it can take.
      const name = anyOf(random, [...new Set(applicable.map(nameOf))]);
      const own = applicable.filter((each) => nameOf(each) === name);
      const move = anyOf(random, own);
      this.moves.push(move);
      simulator.take(move);
    }
    this.start = simulator.snapshot();
    return this;
  }

  costOf(moves: readonly Move[]): number {
    this.simulator.restore(this.start);
    return sum(moves.map((move) => this.simulator.take(move) ?? 0));
  }

  isSolvedBy(moves: readonly Move[], mostCost: number): boolean {
    const { simulator } = this;
    simulator.restore(this.start);
    const cost = sum(moves.map((move) => simulator.take(move) ?? Infinity));
    return cost <= mostCost && simulator.unmetGoals() === 0;
  }

  solve(rules: readonly AnyRule[], budget: number, mostCost = Infinity): Attempt {
    const { simulator, setting } = this;
    const { tables, problem } = simulator.state;
    const { predicates } = problem.domain;
    const factsOf: FactsOf = ({ source, name }) =>
      source === "goal"
        ? (setting.trace.relations.goal.get(name) ?? [])
        : tables[predicates.get(name)?.index as number].rows.filter(holds);
    const known = rules.filter((rule) => "tests" in rule).filter((rule) => canEnforce(rule, problem));
    const turns = rules.filter((rule) => "roles" in rule);
    const memoryOf = (previous?: Move): string => turns.map((rule) => actorAfter(rule, previous)).join();
    const allowed = (previous?: Move): Move[] => {
      const situation = new Situation(setting, factsOf);
      const isForbidden = (move: Move): boolean =>
        turns.some((rule) => isOutOfTurn(rule, previous, move)) || forbidsMove(known, situation, move);
      return simulator.moves().filter((move) => !isForbidden(move));
    };
    return findPlan(simulator, { start: this.start, allowed, memoryOf, budget, mostCost });
  }
}
