// Weighted MaxSAT over TL chains: the method of Arnaud Lequen, "Learning Interpretable Classifiers for PDDL Planning"
// (ECAI 2024). A solver fills the blanks of each shape of formula: see encoding.ts.
import type { Engine, Outcome, Search } from "../../search/engine.ts";
import type { Strategy } from "../../search/exact/cells.ts";
import { MAX_OPERATORS, MAX_QUANTIFIERS } from "../../task/options.ts";
import { SOLVER_OPTIONS, type SolverOptions } from "./options.ts";

export async function maxsatStrategy(ceiling?: number): Promise<Strategy> {
  return { method: (await import("./method.ts")).default, ties: 1, ceiling };
}

async function searchChains(search: Search, ceiling?: number): Promise<Outcome> {
  return (await import("../../search/exact/search.ts")).searchExactly(search, await maxsatStrategy(ceiling));
}

export const maxsat: Engine<SolverOptions> = {
  machineOptions: SOLVER_OPTIONS,
  units: {
    chains: {
      fields: (z) => {
        const chain = z
          .string()
          .regex(/^[012]+$/)
          .max(2 * MAX_OPERATORS + 1);
        return {
          types: z.array(z.string()).max(MAX_QUANTIFIERS),
          chain: chain.optional(),
          others: z.array(chain).optional(),
          workLimit: z.number().min(0).optional(),
        };
      },
      load: () => import("./unit.ts"),
    },
  },
  search: searchChains,
};

/** The same encoding with every trace hard. Weights are whole numbers, so a cost below 1 is 0. */
export const sat: Engine<SolverOptions> = {
  machineOptions: SOLVER_OPTIONS,
  idleOptions: () => ({ tolerance: "with --engine sat, which allows no mistake" }),
  mustSeparate: true,
  search: (search) => searchChains(search, 1),
};
