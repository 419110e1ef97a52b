// The PDDL files that `--domain` and `--problem` name, beside a model or a formula.
import { withObjects } from "../data/objects.ts";
import { domainFileNear } from "../data/plans/domain-files.ts";
import { readDomain } from "../data/plans/domains.ts";
import { MAX_PDDL_MEGABYTES, readText } from "../data/text.ts";
import { InputError } from "../errors.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import type { Trace } from "../logic/trace.ts";
import type { Domain, Problem } from "../pddl/model.ts";
import { parseProblem } from "../pddl/read/problem.ts";
import { replay } from "../pddl/replay/replay.ts";
import { traceOf, vocabularyOf } from "../pddl/traces.ts";
import { refuseOtherData } from "../result/model-data.ts";
import type { DataSummary } from "../result/result.ts";

export interface OpenProblem {
  readonly problem: Problem;
  readonly start: Trace;
  /** The domain's, with the problem's objects. */
  readonly vocabulary: Vocabulary;
}

/** The trace of a problem's empty plan. */
export function startOf(problem: Problem): Trace {
  const { file = "" } = problem.source;
  return { name: file, ...traceOf(replay(problem, [], file, false)) };
}

/** It must be the domain of the model's `data`, if there is a model. */
export function openDomain(file: string, data?: DataSummary): Domain {
  if (data) refuseOtherData({ data }, { kind: "plans" }, file);
  const domain = readDomain(file);
  if (data) refuseOtherData({ data }, { kind: "plans", domain: domain.name }, file);
  return domain;
}

/** Without `domainFile`, the domain is the one near the problem, or else near the model's data. */
export function openProblem(file: string, domainFile?: string, data?: DataSummary): OpenProblem {
  if (data) refuseOtherData({ data }, { kind: "plans" }, file);
  const text = readText(file, MAX_PDDL_MEGABYTES);
  const found = domainFile ?? domainFileNear(file) ?? (data?.path && domainFileNear(data.path));
  if (!found) throw new InputError("found no domain.pddl near it; give the domain with --domain", { file });
  const domain = openDomain(found, data);
  const problem = parseProblem(text, domain, file);
  const start = startOf(problem);
  const { vocabulary } = withObjects({ vocabulary: vocabularyOf(domain), train: [start], warnings: [] });
  return { problem, start, vocabulary };
}
