import type { OptionsOf } from "../../option-table.ts";

const KINDS = ["state", "goal", "action", "wildcard", "object", "threshold"] as const;

export const MINE_OPTIONS = {
  positivesOnly: { kind: "switch", help: "mine only the traces with a positive score (implied by --positive)" },
  support: {
    kind: "number",
    min: 0,
    max: 1,
    placeholder: "share",
    help: "the least share of the mined traces on which a property holds (default: 1; 0.6 for a control rule if the other plans can be repaired)",
  },
  top: { kind: "integer", min: 1, max: 500, placeholder: "k", help: "list at most k properties (default: 30)" },
  maxQuantifiers: {
    kind: "integer",
    min: 0,
    max: 4,
    placeholder: "q",
    help: "most quantifiers (default: 4; only control rules have more than 2)",
  },
  atoms: {
    kind: "list",
    choices: KINDS,
    help: "kinds of atom (default: state,goal,action,wildcard,threshold; on signals with named predicates, state)",
  },
  out: { kind: "text", placeholder: "file", help: "save the properties as a model" },
  pick: {
    kind: "choice",
    choices: ["control", "all"],
    help: "the properties that the model's formula joins (default: control on PDDL plans, else all)",
  },
} as const;
export type MineOptions = OptionsOf<typeof MINE_OPTIONS>;

/** Objects are only arguments. Named alone, they come with the usual atoms. */
export function planAtomsOf({ atoms = [] }: MineOptions): readonly (typeof KINDS)[number][] {
  return atoms.every((kind) => kind === "object") ? ["state", "goal", "action", "wildcard", ...atoms] : atoms;
}

/** How many of so many traces may break a property. It must hold on one at least. */
export function exceptionsAmong(traces: number, { support = 1 }: MineOptions): number {
  // 0.07 * 100 is a little more than 7.
  return traces - Math.max(1, Math.ceil(support * traces - 1e-9));
}
