import { OPERATORS } from "../logic/operators.ts";
import type { OptionsOf } from "../option-table.ts";
import { ATOM_KINDS } from "./task.ts";

export const MAX_QUANTIFIERS = 3;
export const MAX_OPERATORS = 1000;

export const LANGUAGE_OPTIONS = {
  maxOps: { kind: "integer", min: 0, max: MAX_OPERATORS, placeholder: "r", help: "most operators in a formula" },
  maxQuantifiers: { kind: "integer", min: 0, max: MAX_QUANTIFIERS, placeholder: "q", help: "most quantifiers" },
  atoms: {
    kind: "list",
    choices: [...ATOM_KINDS, "measure", "quantified"],
    help: "kinds of atom (default: all that the data has, but object)",
  },
  operators: { kind: "list", choices: OPERATORS, help: "operators to use" },
  types: { kind: "list", help: "quantify over these types only" },
  skipTypes: { kind: "list", help: "never quantify over these types" },
  include: { kind: "list", help: "mention only these predicates, goals (goal:at), actions (do:sail) and signals" },
  exclude: { kind: "list", help: "never mention these" },
} as const;
export type LanguageOptions = OptionsOf<typeof LANGUAGE_OPTIONS>;

export const MACHINE_OPTIONS = {
  jobs: { kind: "integer", min: 1, max: 1024, help: "threads to use (default: one for each core)" },
  memory: { kind: "integer", min: 16, placeholder: "mb", help: "memory for the search, over all threads" },
} as const;
export type MachineOptions = OptionsOf<typeof MACHINE_OPTIONS>;

/** The options that are no one engine's own. */
export const SEARCH_OPTIONS = {
  ...LANGUAGE_OPTIONS,
  template: { kind: "text", placeholder: "text", help: "a formula in which each lone ? is a hole to fill" },
  select: {
    kind: "choice",
    choices: ["general", "score"],
    help: "pick the formula expected to do best on unseen traces (default), or the smallest top scorer",
  },
  top: {
    kind: "integer",
    min: 1,
    max: 100,
    placeholder: "k",
    help: "list up to k explanations about different things",
  },
  keepPositives: { kind: "switch", help: "every positive training trace must satisfy the formula" },
  tolerance: {
    kind: "number",
    min: 0,
    max: 0.5,
    placeholder: "share",
    help: "pick the smallest formula that gets at most this share of the total score wrong",
  },
  maxTerms: { kind: "integer", min: 0, max: 64, help: "most terms in the scorecard (default: 16; 0 for none)" },
  folds: {
    kind: "integer",
    min: 0,
    max: 100,
    placeholder: "k",
    help: "folds of the cross-validation (default: 5; 0 for none)",
  },
  timeout: { kind: "number", min: 0.001, max: 2_000_000, placeholder: "s", help: "stop after so many seconds" },
  seed: { kind: "integer", min: 0, max: 2 ** 31 - 1, help: "seed of all random choices (default: 0)" },
  ...MACHINE_OPTIONS,
  out: { kind: "text", placeholder: "file", help: "save the JSON result, at every improvement" },
  resume: { kind: "switch", help: "go on from the checkpoint in the --out file" },
  queue: { kind: "text", placeholder: "url", help: "hand the search to `tracelaw worker`s through this Redis" },
} as const;
export type SearchOptions = OptionsOf<typeof SEARCH_OPTIONS>;

/** Whether the pick is a separator if there is one, however large. */
export function wantsSeparator({ select, tolerance }: SearchOptions): boolean {
  return tolerance === undefined ? select === "score" : tolerance === 0;
}

/** Whether the pick weighs mistakes against the price of size. */
export function picksByPrice({ select, tolerance }: SearchOptions): boolean {
  return select !== "score" && tolerance === undefined;
}
