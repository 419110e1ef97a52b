import type { Model } from "./wcnf.ts";

interface SolverAnswer {
  /** `model` is a model not said to be optimal. */
  readonly status: "optimum" | "model" | "unsatisfiable" | "unknown";
  readonly model?: Model;
}

const STATUSES: ReadonlyMap<string, SolverAnswer["status"]> = new Map([
  ["s OPTIMUM FOUND", "optimum"],
  ["s SATISFIABLE", "model"],
  ["s UNSATISFIABLE", "unsatisfiable"],
  ["sat", "optimum"],
  ["unsat", "unsatisfiable"],
]);

/** The words of each `v` line, for each model. A solver may print several, with a cost or a status between them. */
function printedModels(lines: readonly string[][]): string[][][] {
  const models: string[][][] = [[]];
  for (const [kind, ...words] of lines) {
    if (kind === "v") models[models.length - 1].push(words);
    else if (kind === "o" || kind === "s") models.push([]);
  }
  return models.filter((model) => model.length > 0);
}

/** The bits of a model, unless it is a list of literals. They may end early, at the highest variable in use. */
function bitsOf(model: readonly string[][], variables: number): string | undefined {
  const isBits = (words: string[]): boolean =>
    words.every((word) => /^[01]+$/.test(word) && (words.length === 1 || word.length === 1));
  if (!model.every(isBits)) return undefined;
  const parts = model.map((words) => words.join(""));
  const areWholeModels = parts.join("").length > variables && parts.every(({ length }) => length === parts[0].length);
  return areWholeModels ? parts.at(-1) : parts.join("");
}

function literalsOf(lines: readonly string[][], stdout: string, variables: number): number[] | undefined {
  const models = printedModels(lines);
  if (models.length > 0) {
    const bits = bitsOf(models[models.length - 1], variables);
    if (bits === undefined) return models.flat(2).map(Number);
    return [...bits].map((bit, i) => (bit === "1" ? i + 1 : -i - 1));
  }
  const definitions = [...stdout.matchAll(/\(define-fun k!(\d+) \(\) Bool\s+(true|false)\)/g)];
  if (definitions.length === 0) return undefined;
  return definitions.map(([, variable, value]) => Number(variable) * (value === "true" ? 1 : -1));
}

/** Reads the output of the MaxSAT Evaluations, with a model as literals or as bits, and that of `z3 -model`. */
export function readAnswer(stdout: string, variables: number): SolverAnswer {
  const lines = stdout.split("\n").map((line) => line.trim().split(/\s+/));
  const status = lines.flatMap((words) => (words[0] !== "v" && STATUSES.get(words.join(" "))) || []).at(-1);
  const literals = literalsOf(lines, stdout, variables);
  if (!literals) return { status: status ?? "unknown" };
  const model = Array<boolean>(variables + 1).fill(false);
  // Of several models the last counts.
  for (const literal of literals) if (Math.abs(literal) <= variables) model[Math.abs(literal)] = literal > 0;
  // The earlier Evaluations have `s UNKNOWN`, or no status, beside a model that is not proved optimal.
  return { status: status ?? "model", model };
}
