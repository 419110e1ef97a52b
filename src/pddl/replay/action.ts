import type { Action, Call, Change, Requirement, Signature } from "../model.ts";
import type { Search } from "./generators.ts";
import { combine, numberOf } from "./numbers.ts";
import { compileQuery, compileTest, STOP } from "./query.ts";
import { FACT_WORK, type State } from "./state.ts";
import { type Binding, keyOf, objectOf, setTruth } from "./table.ts";

/** A change with its objects and its operand, both read in the old state. */
interface Pending {
  readonly change: Change;
  readonly objects: number[];
  readonly operand: number;
}

function groundText({ signature, args }: Call, binding: Binding, state: State): string {
  const names = [...state.problem.objects.keys()];
  return `(${[signature.name, ...args.map((term) => names[objectOf(term, binding)])].join(" ")})`;
}

export function firstUnmet(
  requirements: readonly Requirement[],
  state: State,
  binding: Binding,
): Requirement | undefined {
  return requirements.find(({ condition }) => !compileTest(condition)(state, binding));
}

/** An action, compiled once for all the problems of its domain. */
export class Operator {
  private readonly precondition: Search;
  private readonly effects: readonly Search[];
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
    const unmet = locals.length === 0 && firstUnmet(precondition, state, binding);
    if (!unmet) return "no objects for its :vars meet the precondition";
    const objects = new Map(parameters.map(({ name, slot }) => [name, names[binding[slot]]]));
    return `${state.problem.domain.source.quote(unmet.at, (word) => objects.get(word) ?? word)} does not hold`;
  }

  /** Makes the state that of `position`. Returns a fluent that is left without a value, if there is one. */
  apply(state: State, binding: Binding, position: number, changed: Set<Signature>): string | undefined {
    this.pending = [];
    for (const effect of this.effects) effect(state, binding);
    let undefinedFluent: string | undefined;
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
        changed.add(signature);
        if (Number.isNaN(value)) undefinedFluent ??= groundText({ signature, args }, binding, state);
      }
    }
    // Adds come last: an atom that is both added and deleted stays true.
    for (const { change, objects } of this.pending) {
      if (change.kind !== "add") continue;
      const row = state.tables[change.signature.index].rowOf(objects, []);
      if (setTruth(row, true, position)) changed.add(change.signature);
    }
    return undefinedFluent;
  }
}

const operators = new WeakMap<Action, Operator>();

export function operatorOf(action: Action): Operator {
  if (!operators.has(action)) operators.set(action, new Operator(action));
  return operators.get(action) as Operator;
}
