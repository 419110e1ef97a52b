import { parseArgsStringToArgv } from "string-argv";
import { InputError } from "../errors.ts";
import { formatWcnf } from "./instance.ts";
import { type Solution, solveMaxSat } from "./solve.ts";
import { readAnswer } from "./solver-answer.ts";
import { runSolver } from "./solver-process.ts";
import { costOf, isSatisfied, type Wcnf } from "./wcnf.ts";

/** What the built-in solver may spend, beyond loading the instance, on proving the outside one wrong. */
const CHECK_WORK = 3000;
const SHOWN_CHARACTERS = 200;

/**
 * The optimum according to an outside solver, or undefined if the hard clauses have no model. A model is checked in
 * full. That none is cheaper cannot be, but a brief search for one exposes a solver that misread the instance.
 */
export async function solveOutside(command: string, instance: Wcnf): Promise<Solution | undefined> {
  const argv = parseArgsStringToArgv(command);
  if (argv.length === 0) throw new InputError("--solver needs a command");
  const { stdout, stderr, ending } = await runSolver({ argv, wcnf: formatWcnf(instance) });
  const failure = (what: string): InputError => new InputError(`the solver "${argv[0]}" ${what}`);
  const { status, model } = readAnswer(stdout, instance.variables);
  if (status === "unknown") {
    const complaint = stderr.trim().slice(-SHOWN_CHARACTERS);
    throw failure(`gave no answer (${ending})${complaint && `: ${complaint}`}`);
  }
  let best: Solution | undefined;
  if (status !== "unsatisfiable") {
    if (!model) throw failure("printed no model; it may need an option for that, such as z3's -model");
    if (!instance.hard.every((clause) => isSatisfied(model, clause)))
      throw failure("gave a model that breaks a clause");
    best = { model, cost: costOf(model, instance.charges) };
    if (best.cost === 0) return best;
    if (status === "model") throw failure("stopped before it proved its model optimal");
  }
  if (solveMaxSat(instance, { bound: best?.cost, workLimit: instance.hard.length + CHECK_WORK }).best) {
    throw failure(best ? "called a model optimal that is not" : "called a satisfiable instance unsatisfiable");
  }
  return best;
}
