import { cached } from "../../cached.ts";
import { keyOf, objectOf } from "../../logic/tuples.ts";
import type { Action, Change, Effect, Requirement, Signature } from "../model.ts";
import type { Search } from "./generators.ts";
import { combine, numberOf } from "./numbers.ts";
import { compileQuery, compileTest, STOP } from "./query.ts";
import { FACT_WORK, type State } from "./state.ts";
import { type Binding, setTruth } from "./table.ts";

/** A change with its objects and its operand, both read in the old state. */
interface Pending {
  readonly change: Change;
  readonly objects: number[];
  readonly operand: number;
}

const ADDITIVE = new Set(["increase", "decrease"]);

/** Why the requirements are not met, if they are not. `quote` gives the text of the one that starts at a word. */
export function whyUnmet(
  requirements: readonly Requirement[],
  state: State,
  binding: Binding,
  quote: (at: number) => string,
): string | undefined {
  const unmet = requirements.find(({ condition }) => !compileTest(condition)(state, binding));
  if (!unmet) return undefined;
  state.doubt = undefined;
  const isOpen = compileTest(unmet.condition, true)(state, binding);
  return `${quote(unmet.at)} does not hold${isOpen ? `, because ${state.describeDoubt()} is undefined` : ""}`;
}

/** Whether undefined values leave open if the effect happens, for some objects. */
function compileOpenness(effect: Effect): Search {
  const isCertain = compileTest(effect.condition);
  return compileQuery(effect, (state, binding) => !isCertain(state, [...binding]), { possibly: true });
}

/** Only increases and decreases give one result in any order, so only they may share a fluent. */
function conflictIn(pending: readonly Pending[], state: State): string | undefined {
  const updates = pending.filter(({ change }) => change.kind === "update");
  if (updates.length < 2) return undefined;
  const operators = new Map<string, string>();
  for (const { change, objects } of updates) {
    const { signature, operator } = change as Change & { kind: "update" };
    const fluent = `${signature.index} ${objects}`;
    const earlier = operators.get(fluent);
    if (earlier !== undefined && !(ADDITIVE.has(earlier) && ADDITIVE.has(operator))) {
      return `its effects conflict: they ${earlier} and ${operator} ${state.textOf(signature, objects)}`;
    }
    operators.set(fluent, operator);
  }
  return undefined;
}

/** An action, compiled once for all the problems of its domain. */
class Operator {
  private readonly precondition: Search;
  private readonly effects: readonly Search[];
  private openness: readonly Search[] | undefined;
  private pending: Pending[] = [];

  constructor(readonly action: Action) {
    const parts = action.precondition.map(({ condition }) => condition);
    this.precondition = compileQuery({ variables: action.locals, condition: { kind: "and", parts } }, STOP);
    this.effects = action.effects.map((effect) =>
      compileQuery(effect, (state, binding) => this.collect(effect.changes, state, binding), {
        distinct: effect.changes.some(({ kind }) => kind === "update"),
      }),
    );
  }

  private collect(changes: readonly Change[], state: State, binding: Binding): boolean {
    state.spend(FACT_WORK * changes.length);
    for (const change of changes) {
      const operand = change.kind === "update" ? numberOf(change.value, state, binding) : 0;
      this.pending.push({ change, objects: change.args.map((term) => objectOf(term, binding)), operand });
    }
    return false;
  }

  isApplicable(state: State, binding: Binding): boolean {
    const fits = this.action.parameters.every(({ slot, types }) => state.members(types).flags[binding[slot]]);
    return fits && this.precondition(state, binding);
  }

  whyNotApplicable(state: State, binding: Binding): string {
    const { parameters, locals, precondition } = this.action;
    const names = [...state.problem.objects.keys()];
    const misfit = parameters.find(({ slot, types }) => !state.members(types).flags[binding[slot]]);
    if (misfit) return `${names[binding[misfit.slot]]} is not of type ${misfit.types.join(" or ")}`;
    const objects = new Map(parameters.map(({ name, slot }) => [name, names[binding[slot]]]));
    const quote = (at: number): string => state.problem.domain.source.quote(at, (word) => objects.get(word) ?? word);
    const cause = locals.length === 0 && whyUnmet(precondition, state, binding, quote);
    return cause || "no objects for its :vars meet the precondition";
  }

  private whyOpen(state: State, binding: Binding): string | undefined {
    this.openness ??= this.action.effects.map(compileOpenness);
    for (const isOpen of this.openness) {
      state.doubt = undefined;
      if (isOpen(state, binding))
        return `the condition of an effect needs ${state.describeDoubt()}, which is undefined`;
    }
    return undefined;
  }

  /** Makes the state that of `position`. Says why the effects give no one state, if they do not. */
  apply(state: State, binding: Binding, position: number, changed: Set<Signature>): string | undefined {
    this.pending = [];
    state.doubt = undefined;
    for (const effect of this.effects) effect(state, binding);
    let fault = state.doubt === undefined ? undefined : this.whyOpen(state, binding);
    fault ??= conflictIn(this.pending, state);
    for (const { change, objects, operand } of this.pending) {
      const { signature } = change;
      if (change.kind === "delete") {
        const row = state.tables[signature.index].findArgs(objects);
        if (row && setTruth(row, false, position)) changed.add(signature);
      } else if (change.kind === "update") {
        const args = objects.map((object) => ~object);
        const values = state.values[signature.index];
        const key = keyOf(args, binding, state.radix);
        const value = combine(change.operator, values.get(key) ?? Number.NaN, operand);
        values.set(key, value);
        state.updates?.push({ signature, objects, position, value });
        changed.add(signature);
        if (Number.isNaN(value))
          fault ??= `its effect on ${state.textOf(signature, objects)} needs a value that is undefined`;
      }
    }
    // Adds come last: an atom that is both added and deleted stays true.
    for (const { change, objects } of this.pending) {
      if (change.kind !== "add") continue;
      const row = state.tables[change.signature.index].rowOf(objects, []);
      if (setTruth(row, true, position)) changed.add(change.signature);
    }
    return fault;
  }
}

const operators = new WeakMap<Action, Operator>();

export function operatorOf(action: Action): Operator {
  return cached(operators, action, () => new Operator(action));
}
