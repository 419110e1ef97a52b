import type { Outcome, Search } from "../../search/engine.ts";
import type { Strategy } from "../../search/exact/cells.ts";
import { searchExactly } from "../../search/exact/search.ts";
import { hasLassos } from "../../task/lassos.ts";
import { enumerationStrategy } from "../enumerate/engine.ts";
import { maxsatStrategy } from "../maxsat/engine.ts";
import { withUsualOperators } from "./usual-operators.ts";

/** Enumeration, with MaxSAT for the cells that do not fit in memory; or MaxSAT alone. */
async function exactStrategy({ options }: Search, usesSolver: boolean): Promise<Strategy> {
  if (usesSolver) return maxsatStrategy();
  return { ...(await enumerationStrategy(options)), fallback: async () => (await maxsatStrategy()).method };
}

/** Rounds of exact search, with combining between them. */
export async function searchAndCombine(search: Search, usesSolver: boolean): Promise<Outcome> {
  let hasCombined = false;
  const strategy: Strategy = {
    ...(await exactStrategy(search, usesSolver)),
    settles: true,
    async heuristic(...args) {
      const shortcut = await (await import("../../search/combine/combine.ts")).combine(...args);
      hasCombined ||= shortcut.separator !== undefined;
      return shortcut;
    },
  };
  // What a model checker's counterexamples violate is a short formula, which is worth more time than a quick cover.
  const outcome = await searchExactly(search, { ...strategy, shrinks: hasLassos(search.task) });
  const second = hasCombined && withUsualOperators(search);
  if (second) await searchExactly(second, strategy);
  return outcome;
}
