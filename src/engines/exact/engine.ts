import { exactBounds } from "../../learn/bounds.ts";
import type { Engine, ExactMethod, Search } from "../../learn/engine.ts";
import enumerateMethod from "../enumerate/method.ts";
import { searchWithin } from "./bounded.ts";
import { searchOnBudget } from "./budgeted.ts";
import type { Route } from "./cells.ts";
import { searchablePart } from "./sampling.ts";

/** How many equally cheap formulas each unit hands to the general pick. */
const TIES = 12;

async function loadChains(): Promise<ExactMethod> {
  return (await import("../chains/method.ts")).default;
}

async function routeOf({ options }: Search): Promise<Route> {
  const { engine = "auto", select, solver, dumpWcnf } = options;
  const asksForSolver = solver !== undefined || dumpWcnf !== undefined;
  if (engine === "maxsat" || engine === "sat" || asksForSolver) {
    return { method: await loadChains(), ties: 1, ceiling: engine === "sat" ? 1 : Number.MAX_SAFE_INTEGER };
  }
  return {
    method: enumerateMethod,
    fallback: engine === "auto" ? loadChains : undefined,
    ties: select === "score" ? 1 : TIES,
    ceiling: Number.MAX_SAFE_INTEGER,
  };
}

/** The symbolic search, by enumeration or by MaxSAT. */
const exactEngine: Engine = async (search) => {
  const route = await routeOf(search);
  const bounds = exactBounds(search.task, search.options);
  const outcome = await (bounds ? searchWithin(search, route, bounds) : searchOnBudget(search, route));
  const { top, seed } = search.options;
  if (top && route.method === enumerateMethod) {
    const { Combiner } = await import("../combine/combine.ts");
    for (const formula of await new Combiner(search, searchablePart(search.task, seed)).runnersUp(top))
      search.offer(formula);
  }
  return outcome;
};

export default exactEngine;
