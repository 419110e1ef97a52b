import type { ZodType } from "zod";
import type { Comparison } from "../../commands/compare/comparison.ts";
import { asResult, checkPoints, checkShape, readSavedJson, versionOf } from "../../result/read-result.ts";
import { FORMAT_VERSION, type Result } from "../../result/result.ts";
import { resultSchemas } from "../../result/result-schema.ts";

/** The parts of a comparison that the page shows. */
function comparisonSchema(): ZodType {
  const { z, entry, data, scorecard, startBaseline } = resultSchemas();
  const accuracy = z.object({ accuracy: z.number() });
  const figures = ["accuracy", "usualRuns", "conciseness", "consistency", "strictness", "seconds"];
  const learner = z.object({
    learner: z.string(),
    usual: entry,
    scorecard: scorecard.optional(),
    runs: z.array(z.unknown()),
    networkAccuracy: z.number().optional(),
    ...Object.fromEntries(figures.map((name) => [name, z.number()])),
  });
  const disagreement = z.object({
    name: z.string(),
    label: z.string().optional(),
    expected: z.boolean(),
    verdicts: z.array(z.boolean()),
  });
  const table = z.object({
    label: z.string().optional(),
    learners: z.array(learner),
    agreement: z.array(z.array(z.number())),
    disagreements: z.array(disagreement).optional(),
    startBaseline: startBaseline.optional(),
    lengthBaseline: z.object({
      rule: z.string(),
      train: accuracy,
      test: accuracy.optional(),
      givesLabelAway: z.boolean(),
    }),
  });
  return z.object({
    data,
    warnings: z.array(z.string()),
    seeds: z.array(z.number()),
    tables: z.array(table),
  });
}

/** Reads what `learn --out` or `compare --out` saved. */
export function readModel(file: string): Result | Comparison {
  const json = readSavedJson(file);
  if ((json as Partial<Comparison> | null)?.kind !== "comparison") return asResult(json, file);
  // Every comparison of version 1 is one of version 2 as well.
  versionOf(json, file);
  checkShape(comparisonSchema(), json, [], file);
  for (const [i, { learners }] of (json as Comparison).tables.entries()) {
    for (const [j, { scorecard }] of learners.entries()) {
      if (scorecard) checkPoints(scorecard, [`tables.${i}.learners.${j}.scorecard`], file);
    }
  }
  return { ...(json as Comparison), version: FORMAT_VERSION };
}
