import { join } from "node:path";
import { mean } from "../../src/arithmetic.ts";
import { compare } from "../../src/commands/compare/compare.ts";
import type { LearnerSummary } from "../../src/commands/compare/comparison.ts";
import type { CompareOptions } from "../../src/commands/compare/options.ts";
import { loadData } from "../../src/data/load.ts";
import { BASELINES, type TlnetPart } from "../../src/engines/tlnet/options.ts";
import type { Dataset } from "../../src/logic/dataset.ts";
import { type ClauseShape, meanOverClauses } from "../../src/logic/readability.ts";
import { subformulas } from "../../src/logic/structure.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { SCENARIOS } from "../../src/worlds/catalogue.ts";
import { generate } from "../../src/worlds/generate.ts";
import { printTable, scratchFolder } from "../measure.ts";
import { type PaperFigures, TABLE_II, TABLE_II_COLUMNS, TABLE_III } from "./paper.ts";

const SEEDS = 10;
const FIGURES = [
  "formula accuracy",
  "network accuracy",
  "atoms",
  "conciseness",
  "1/(m+1)",
  "consistency",
  "strictness",
];
const CAVEAT = `
In brackets: the paper's figure. Its simulators and policies are not these, so the columns compare only loosely.
Its accuracy is the network's. Its tables fit a conciseness of 1/(m+1), and a strictness with P = the number of
predicates, which is the one shown here.`;

async function summariesOf(dataset: Dataset, options: CompareOptions): Promise<readonly LearnerSummary[]> {
  return (await compare(dataset, { seeds: SEEDS, ...options })).tables[0].learners;
}

function figuresOf(summary: LearnerSummary, { vocabulary }: Dataset, paper: PaperFigures = {}): string[] {
  const overClauses = (value: (shape: ClauseShape) => number): number =>
    mean(summary.runs.map(({ best }) => meanOverClauses(parseFormula(best.formula, vocabulary), value)));
  const beside = (ours = Number.NaN, theirs?: number): string => `${ours.toFixed(3)}${theirs ? ` (${theirs})` : ""}`;
  const strictness = overClauses(
    (shape) => 1 / Math.max(1, vocabulary.predicates.size - shape.conjunctions + shape.disjunctions),
  );
  return [
    beside(summary.accuracy),
    beside(summary.networkAccuracy, paper.accuracy),
    summary.atoms.toFixed(1),
    beside(summary.conciseness),
    beside(
      overClauses(({ atoms }) => 1 / (atoms + 1)),
      paper.conciseness,
    ),
    beside(summary.consistency, paper.consistency),
    beside(strictness, paper.strictness),
  ];
}

async function scenarioData(folder: string, name: string): Promise<Dataset> {
  return loadData((await generate(name, { out: join(folder, name) })).folder);
}

export async function baselineTables(): Promise<void> {
  const folder = scratchFolder();
  const [explanations, metrics]: string[][][] = [[], []];
  for (const [i, { name, irrelevant }] of SCENARIOS.entries()) {
    const dataset = await scenarioData(folder, name);
    for (const summary of await summariesOf(dataset, { learners: ["tlnet", ...BASELINES] })) {
      const { learner, usual, usualRuns } = summary;
      const nodes = subformulas(parseFormula(usual.formula, dataset.vocabulary));
      const strays = irrelevant.filter((each) => nodes.some((node) => node.kind === "atom" && node.name === each));
      explanations.push([name, learner, `${usualRuns}/${SEEDS}`, strays.join(" ") || "-", `\`${usual.formula}\``]);
      const column = TABLE_II_COLUMNS.indexOf(learner === "tlnet" ? "paper" : learner);
      const paper = Object.fromEntries(Object.entries(TABLE_II).map(([figure, rows]) => [figure, rows[i][column]]));
      metrics.push([name, learner, ...figuresOf(summary, dataset, paper)]);
    }
  }
  printTable("Table I: the usual explanation", ["scenario", "learner", "runs", "irrelevant", "formula"], explanations);
  printTable(`Table II: means over ${SEEDS} seeds, on test traces`, ["scenario", "learner", ...FIGURES], metrics);
  console.log(CAVEAT);
}

/** Repair makes up for much, so each of the paper's parts is also left out together with it. */
export async function ablationTable(): Promise<void> {
  const dataset = await scenarioData(scratchFolder(), SCENARIOS[0].name);
  const parts: TlnetPart[][] = [[], ["regularisers"], ["pruning"], ["filter"], ["sharpening"]];
  const rows: string[][] = [];
  for (const without of [...parts, ...parts.map((part): TlnetPart[] => [...part, "repair"])]) {
    const [summary] = await summariesOf(dataset, { learners: ["tlnet"], without });
    rows.push(["tlnet", without.join(", ") || "-", ...figuresOf(summary, dataset, TABLE_III[without.join()])]);
  }
  for (const [part, figures] of Object.entries(TABLE_III)) {
    const [summary] = await summariesOf(dataset, { learners: ["paper"], without: part ? [part as TlnetPart] : [] });
    rows.push(["paper", part || "-", ...figuresOf(summary, dataset, figures)]);
  }
  printTable(`Table III: ablations on ${SCENARIOS[0].name}`, ["learner", "left out", ...FIGURES], rows);
}
