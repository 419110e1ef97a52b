import { InputError, type Place, unknownName } from "../../errors.ts";
import type { SignalOptions } from "./options.ts";
import { MAX_SIGNALS, quoted } from "./recording.ts";

/** The names that give a column its role without an option, the preferred first. */
const USUAL_NAMES = {
  trace: ["trace", "trace_id", "episode", "episode_id", "trajectory", "trajectory_id", "rollout", "run", "id"],
  label: ["label", "labels", "class"],
  time: ["t", "time", "times", "timestamp", "timestep", "step"],
  score: ["score", "scores"],
} as const;

export type Role = keyof typeof USUAL_NAMES;
/** The column that has each role, if any has. */
export type Roles = Readonly<Partial<Record<Role, string>>>;

const folded = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, "");

function columnNamed(wanted: string, names: readonly string[]): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => folded(name) === folded(wanted));
}

/** Roles as far as the names fill them. */
export function guessRoles(names: readonly string[], options: SignalOptions): Roles {
  const { traceColumn, labelColumn, timeColumn, scoreColumn, signals = [], skipSignals = [] } = options;
  const taken = [traceColumn, labelColumn, timeColumn, scoreColumn, ...signals, ...skipSignals];
  // Beside a lower-case "trace", "T" is a quantity such as a temperature.
  const isLowerCase = USUAL_NAMES.trace.some((name) => names.includes(name));
  const free = names.filter((name) => !taken.includes(name) && !(name === "T" && isLowerCase));
  const columnFor = (role: Role, given?: string): string | undefined =>
    given === undefined
      ? USUAL_NAMES[role].map((usual) => columnNamed(usual, free)).find((name) => name !== undefined)
      : columnNamed(given, names);
  return {
    trace: columnFor("trace", traceColumn),
    label: columnFor("label", labelColumn),
    time: columnFor("time", timeColumn),
    score: columnFor("score", scoreColumn),
  };
}

/** Like `guessRoles`, but a column that an option names must be there. */
export function rolesOf(names: readonly string[], options: SignalOptions, place: Place): Roles {
  const roles = guessRoles(names, options);
  const needed: Role[] = options.optionalLabels ? ["trace", "time"] : ["trace", "time", "label", "score"];
  for (const role of needed) {
    const given = options[`${role}Column`];
    if (given !== undefined && roles[role] === undefined) throw unknownName(`${role} column`, given, names, place);
  }
  return roles;
}

export function otherColumns(names: readonly string[], roles: Roles): string[] {
  const used = Object.values(roles);
  return names.filter((name) => !used.includes(name));
}

/** `obs` covers `obs`, `obs[0]` and `obs.x`. */
export function covers(wanted: string, name: string): boolean {
  return name.startsWith(wanted) && (name.length === wanted.length || "[.".includes(name[wanted.length]));
}

/** The columns to read as signals, each with the name that it gets. */
export function signalColumns(names: readonly string[], options: SignalOptions, place: Place): Map<string, string> {
  if (names.length > MAX_SIGNALS) throw new InputError(`more signals than the limit of ${MAX_SIGNALS}`, place);
  const covered = (wanted: string): string[] => names.filter((name) => covers(wanted, name));
  const absent = options.signals?.find((wanted) => covered(wanted).length === 0);
  if (absent !== undefined) throw unknownName("signal", absent, names, place);
  const misspelt = options.skipSignals?.find((wanted) => covered(wanted).length === 0);
  if (misspelt !== undefined && !options.optionalLabels) throw unknownName("column to skip", misspelt, names, place);
  const skipped = new Set(options.skipSignals?.flatMap(covered));
  const columns = [...new Set(options.signals?.flatMap(covered) ?? names)].filter((name) => !skipped.has(name));
  if (columns.length === 0) throw new InputError("there is no column of signal values", place);
  const newNames = options.signalNames ?? columns;
  if (newNames.length !== columns.length) {
    throw new InputError(`${newNames.length} names are given for ${columns.length} signals`, place);
  }
  refuseRepeats(newNames, place);
  return new Map(columns.map((column, i) => [column, newNames[i]]));
}

export function refuseRepeats(names: readonly string[], place: Place): void {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated !== undefined) throw new InputError(`two columns are named ${quoted(repeated)}`, place);
}
