// The numeric functions of a domain, as the fluents of its traces.
import { cached } from "../cached.ts";
import { groupBy } from "../lists.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import type { Fluent, Series, Trace } from "../logic/trace.ts";
import type { Domain, Problem, Signature } from "./model.ts";
import { TOTAL_COST, TOTAL_TIME } from "./read/domain.ts";
import type { State, Update } from "./replay/state.ts";

/** Every domain has `total-cost` and `total-time`, but they count only where an action changes them. */
function functionsOf({ functions, changing }: Domain): Signature[] {
  return [...functions.values()].filter((each) => changing.has(each) || ![TOTAL_COST, TOTAL_TIME].includes(each.name));
}

/** Their ranges are left for `withFluentRanges`. Where only the total cost changes, the other functions are its prices. */
export function fluentSignatures(domain: Domain): Pick<Vocabulary, "fluents"> {
  const functions = functionsOf(domain);
  if (functions.length === 0) return {};
  const changers = functions.filter((each) => domain.changing.has(each));
  const arePrices = changers.length > 0 && changers.every(({ name }) => name === TOTAL_COST);
  const signatures = functions.map(({ name, parameters }) => {
    const isCost = arePrices || name === TOTAL_COST;
    return [name, { parameters, min: 0, max: 0, ...(isCost && { isCost }) }] as const;
  });
  return { fluents: new Map(signatures) };
}

const initialFluents = new WeakMap<Problem, ReadonlyMap<string, Fluent>>();

function initialValues({ domain, values }: Problem): Map<string, Fluent> {
  return new Map(
    functionsOf(domain).map(({ name, index }) => {
      const given = values[index].map(({ args, value }): Series => ({ args, values: value }));
      return [name, name === TOTAL_COST && given.length === 0 ? [{ args: [], values: 0 }] : given];
    }),
  );
}

/** Tenths do not add up exactly in binary, and a tank that a plan empties is to hold 0. */
const cleaned = (value: number): number => (Math.abs(value) < 1e6 ? Math.round(value * 1e9) / 1e9 + 0 : value);

function updated(initial: Fluent, updates: readonly Update[], length: number): Fluent {
  const all = new Map(initial.map((series) => [`${series.args}`, series]));
  for (const [key, own] of groupBy(updates, ({ objects }) => `${objects}`)) {
    const values = new Float64Array(length).fill((all.get(key)?.values as number) ?? Number.NaN);
    for (const [i, { position, value }] of own.entries()) {
      values.fill(Number.isFinite(value) ? cleaned(value) : Number.NaN, position, own[i + 1]?.position);
    }
    all.set(key, { args: own[0].objects, values });
  }
  return [...all.values()];
}

/** Only the values that a plan changes take memory for each state. */
export function fluentsOfReplay({ problem, updates = [] }: State, length: number): Pick<Trace, "fluents"> {
  const initial = cached(initialFluents, problem, () => initialValues(problem));
  if (initial.size === 0) return {};
  const fluents = new Map(initial);
  for (const [{ name }, own] of groupBy(updates, ({ signature }) => signature)) {
    fluents.set(name, updated(fluents.get(name) ?? [], own, length));
  }
  return { fluents };
}
