import type { Rule, Signature, Stratum } from "../model.ts";
import type { Search } from "./generators.ts";
import { compileQuery } from "./query.ts";
import { FACT_WORK, type State } from "./state.ts";
import { holds, setTruth, Table } from "./table.ts";

const compiled = new WeakMap<Stratum, readonly Search[]>();

function compileRule(rule: Rule, growing: readonly Signature[]): Search {
  const slots = rule.variables.map(({ slot }) => slot);
  const record: Search = (state, binding) => {
    const table = state.tables[rule.head.index];
    if (table.find(slots, binding)) return false;
    state.spend(FACT_WORK);
    table.rowOf(binding.slice(0, slots.length), [0]);
    return false;
  };
  return compileQuery(rule, record, { growing });
}

/** The least fixed point, from nothing, so that a cycle cannot support itself. */
function fixedPoint(stratum: Stratum, state: State): Table[] {
  const { rules, heads, inputs } = stratum;
  const searches = compiled.get(stratum) ?? rules.map((rule) => compileRule(rule, heads));
  compiled.set(stratum, searches);
  const tables = heads.map(({ parameters }) => new Table(parameters.length, state.radix));
  for (const [i, { index }] of heads.entries()) state.tables[index] = tables[i];
  const isRecursive = heads.some((head) => inputs.has(head));
  for (let known = 0; ; ) {
    for (const search of searches) search(state, []);
    const count = tables.reduce((sum, { rows }) => sum + rows.length, 0);
    if (count === known || !isRecursive) return tables;
    known = count;
  }
}

/** Brings a stratum's predicates up to date at `position`, and adds those that change to `changed`. */
export function derive(stratum: Stratum, state: State, position: number, changed: Set<Signature>): void {
  const histories = stratum.heads.map(({ index }) => state.tables[index]);
  const current = fixedPoint(stratum, state);
  for (const [i, head] of stratum.heads.entries()) {
    const history = histories[i];
    state.tables[head.index] = history;
    for (const row of history.rows) {
      if (holds(row) && !current[i].findArgs(row.args) && setTruth(row, false, position)) changed.add(head);
    }
    for (const { args } of current[i].rows) if (setTruth(history.rowOf(args, []), true, position)) changed.add(head);
  }
}
