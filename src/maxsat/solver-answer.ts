import type { Model } from "./wcnf.ts";

export interface SolverAnswer {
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

function literalsOn(line: string, variables: number): number[] {
  const words = line.split(/\s+/).slice(1);
  const isBits = words.length === 1 && words[0].length === variables && /^[01]+$/.test(words[0]);
  return isBits ? [...words[0]].map((bit, i) => (bit === "1" ? i + 1 : -i - 1)) : words.map(Number);
}

/** Reads the output of the MaxSAT Evaluations, with a model as literals or as bits, and that of `z3 -model`. */
export function readAnswer(stdout: string, variables: number): SolverAnswer {
  const lines = stdout.split("\n").map((line) => line.trim());
  const status = STATUSES.get(lines.findLast((line) => STATUSES.has(line)) ?? "") ?? "unknown";
  const literals = [
    ...lines.filter((line) => line.startsWith("v ")).flatMap((line) => literalsOn(line, variables)),
    ...[...stdout.matchAll(/\(define-fun k!(\d+) \(\) Bool\s+(true|false)\)/g)].map(
      ([, variable, value]) => Number(variable) * (value === "true" ? 1 : -1),
    ),
  ];
  if (literals.length === 0) return { status };
  const model = Array<boolean>(variables + 1).fill(false);
  // Of several models the last counts.
  for (const literal of literals) if (Math.abs(literal) <= variables) model[Math.abs(literal)] = literal > 0;
  return { status, model };
}
