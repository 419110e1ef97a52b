// What a column's name, and the options, say about its use.
import { InputError, type Place, unknownName } from "../../errors.ts";
import type { SignalOptions } from "./options.ts";
import { quoted } from "./recording.ts";

/** The names that event logs and agents' logs give to a trace. */
const CASES = ["case_id", "case:concept:name", "case", "session_id", "session", "conversation_id"];

/** The names that give a column its role without an option, the preferred first. */
const USUAL_NAMES = {
  trace: [
    ...["trace", "trace_id", "episode", "episode_id", "episode_index", "trajectory", "trajectory_id", "rollout"],
    ...["run", "run_id", ...CASES, "id"],
  ],
  label: ["label", "labels", "class"],
  time: ["t", "time", "times", "timestamp", "%time", "rosbagTimestamp", "time:timestamp", "timestep", "step"],
  score: ["score", "scores"],
  object: [],
} as const;
/** Elsewhere these are mere counters, but the rows of objects cannot be put together without a step. */
const STEPS_OF_OBJECTS = ["frame", "frame_id", "frame_index", "tick"];

export type Role = keyof typeof USUAL_NAMES;
/** The column that has each role, if any has. It may take several to tell traces apart. */
export type Roles = Readonly<Partial<Record<Exclude<Role, "trace">, string>> & { trace?: readonly string[] }>;

/** Without ids, a flag in any of these ends an episode, or starts one. */
export const END_FLAG =
  /^(next\.)?(dones?|terminals?|terminated|terminations|timeouts|truncated|truncations|is_last)$/i;
export const START_FLAG = /^(episode_starts?|is_first)$/i;
export const isEpisodeFlag = (name: string): boolean => END_FLAG.test(name) || START_FLAG.test(name);
/** ROS writes these times in nanoseconds. */
export const IN_NANOSECONDS = /^(%time|rosbagTimestamp|field\.header\.stamp)$/;

const ROLES = Object.keys(USUAL_NAMES) as Role[];
const folded = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, "");
const FOLDED = new Map(ROLES.map((role) => [role, USUAL_NAMES[role].map(folded)]));

function columnNamed(wanted: string, names: readonly string[]): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => folded(name) === folded(wanted));
}

/** Whether a column's name alone suggests a role. */
export function isUsualFor(role: Role, name: string): boolean {
  return FOLDED.get(role)?.includes(folded(name)) === true;
}

export function namesCases(name: string): boolean {
  return columnNamed(name, CASES) !== undefined;
}

function traceColumnsIn(given: string, names: readonly string[]): string[] {
  return columnNamed(given, names) === undefined ? given.split(",").map((part) => part.trim()) : [given];
}

function mayBe(role: Role, name: string, options: SignalOptions): boolean {
  const given = options[`${role}Column`];
  if (given !== undefined) return columnNamed(name, [given, ...given.split(",")]) !== undefined;
  return isUsualFor(role, name) && !options.signals?.includes(name);
}

/** These two can be asked of a column before the names of the others are known. */
export function mayHaveRole(name: string, options: SignalOptions): boolean {
  const isStep = options.objectColumn !== undefined && columnNamed(name, STEPS_OF_OBJECTS) !== undefined;
  return isStep || isEpisodeFlag(name) || ROLES.some((role) => mayBe(role, name, options));
}

export function holdsNames(name: string, options: SignalOptions): boolean {
  return (
    isListed(name, options.categories) ||
    (["trace", "label", "object"] as const).some((role) => mayBe(role, name, options))
  );
}

/** Roles as far as the names fill them. */
export function guessRoles(names: readonly string[], options: SignalOptions): Roles {
  const { traceColumn, labelColumn, timeColumn, scoreColumn, objectColumn } = options;
  const { signals = [], skipSignals = [], categories = [] } = options;
  const keys = traceColumn === undefined ? [undefined] : traceColumnsIn(traceColumn, names);
  const given = [...keys, labelColumn, timeColumn, scoreColumn, objectColumn];
  const taken = [...given.map((name) => name && columnNamed(name, names)), ...signals, ...skipSignals, ...categories];
  // Beside a lower-case "trace" or "time", "T" is a quantity such as a temperature.
  const isLowerCase = [...USUAL_NAMES.trace, "time"].some((name) => names.includes(name));
  const free = names.filter((name) => !taken.includes(name) && !(name === "T" && isLowerCase));
  const byFolded = new Map(free.toReversed().map((name) => [folded(name), name]));
  const firstOf = (usual: readonly string[] = []): string | undefined => {
    const found = usual.find((name) => byFolded.has(name));
    return found && (free.includes(found) ? found : byFolded.get(found));
  };
  const columnFor = (role: Role, name?: string): string | undefined =>
    name === undefined ? firstOf(FOLDED.get(role)) : columnNamed(name, names);
  const trace = keys.map((key) => columnFor("trace", key));
  const object = columnFor("object", objectColumn);
  return {
    trace: trace.every((name) => name !== undefined) ? trace : undefined,
    label: columnFor("label", labelColumn),
    time: columnFor("time", timeColumn) ?? (object && !timeColumn ? firstOf(STEPS_OF_OBJECTS.map(folded)) : undefined),
    score: columnFor("score", scoreColumn),
    object,
  };
}

/** Like `guessRoles`, but a column that an option names must be there. */
export function rolesOf(names: readonly string[], options: SignalOptions, place: Place): Roles {
  const roles = guessRoles(names, options);
  for (const role of ROLES) {
    const given = options[`${role}Column`];
    const isOptional = options.optionalLabels && (role === "label" || role === "score");
    if (given === undefined || roles[role] !== undefined || isOptional) continue;
    const absent = role === "trace" && traceColumnsIn(given, names).find((key) => !columnNamed(key, names));
    throw unknownName(`${role} column`, absent || given, names, place);
  }
  return roles;
}

export function otherColumns(names: readonly string[], roles: Roles): string[] {
  const used = Object.values(roles).flat();
  return names.filter((name) => !used.includes(name));
}

/** `obs` covers `obs`, `obs[0]` and `obs.x`. */
export function covers(wanted: string, name: string): boolean {
  return name.startsWith(wanted) && (name.length === wanted.length || "[.".includes(name[wanted.length]));
}

export function isListed(name: string, list?: readonly string[]): boolean {
  return list?.some((wanted) => covers(wanted, name)) === true;
}

/** The formula can be parsed only once the columns are known, so its words are enough here. */
export function isInLabelFormula(name: string, { labelFormula }: SignalOptions): boolean {
  const words = labelFormula?.match(/"[^"]*"|[\p{L}_](?:[\p{L}\d_.-]|\[\d+\])*/gu) ?? [];
  return words.some((word) => covers(name, word) || word === `"${name}"` || word.startsWith(`"${name}[`));
}

/** Whether an option asks for the column, or for a part of it. */
export function isAsked(name: string, options: SignalOptions): boolean {
  const lists = [...(options.signals ?? []), ...(options.categories ?? [])];
  return lists.some((wanted) => covers(wanted, name) || covers(name, wanted)) || isInLabelFormula(name, options);
}

/** Whether `--signals` and `--skip-signals` let the column be a signal. */
export function isChosen(name: string, { signals, skipSignals }: SignalOptions): boolean {
  return (!signals || isListed(name, signals)) && !isListed(name, skipSignals);
}

export function refuseRepeats(names: readonly string[], place: Place): void {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated !== undefined) throw new InputError(`two columns are named ${quoted(repeated)}`, place);
}
