import { MAX_PDDL_MEGABYTES, readText } from "../../data/text.ts";
import type { Trace } from "../../logic/trace.ts";
import type { Domain, Problem } from "../../pddl/model.ts";
import { parseProblem } from "../../pddl/read/problem.ts";
import { replay } from "../../pddl/replay/replay.ts";
import { traceOf } from "../../pddl/traces.ts";

export function readProblem(file: string, domain: Domain): Problem {
  return parseProblem(readText(file, MAX_PDDL_MEGABYTES), domain, file);
}

/** The trace of a problem's empty plan. */
export function startOf(problem: Problem): Trace {
  const { file = "" } = problem.source;
  return { name: file, ...traceOf(replay(problem, [], file, false)) };
}
