// Which planner, or language model, wrote a plan?
import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Entry } from "../../src/result/result.ts";
import { ESTIMATED_COLUMNS, estimatedCells, learnAndClassify, meanText } from "../classified.ts";
import {
  foldersIn,
  isWanted,
  ofReleased,
  printTable,
  referenceData,
  scratchFolder,
  type Timer,
  timeSuccess,
} from "../measure.ts";

function manyProblems(root: string): void {
  const names = foldersIn(root).filter((name) => isWanted(`many/${name}`));
  // About half of the language models' plans have a step that is not applicable.
  const sets = names.map((name) =>
    learnAndClassify(join(root, name), { reading: name === "planbench" ? ["--invalid-steps", "apply"] : [] }),
  );
  printTable(
    "Many problems, all agents at once: test accuracy",
    ["domain", ...ESTIMATED_COLUMNS],
    [...sets.map((set, i) => [names[i], ...estimatedCells(set)]), ["mean", ...estimatedCells(...sets)]],
  );
}

/** Of a domain's four planners, lama stands against hff, and best against the remaining one. */
function pairsIn(folder: string): string[][] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const labels = files.flatMap((file) => (file.endsWith(".plan") ? basename(file, ".plan") : []));
  const fourth = labels.find((label) => !["lama", "hff", "best"].includes(label)) as string;
  return [
    ["lama", "hff"],
    ["best", fourth],
  ];
}

/** A copy with the plans of these planners alone, which any build can read. */
function withOnly(labels: readonly string[], folder: string): string {
  const copy = scratchFolder();
  const filter = (path: string): boolean => !path.endsWith(".plan") || labels.includes(basename(path, ".plan"));
  cpSync(folder, copy, { recursive: true, filter });
  return copy;
}

function fewProblems(root: string): void {
  const pairs = foldersIn(root)
    .flatMap((domain) =>
      pairsIn(join(root, domain)).map((labels) => ({ domain, labels, name: `${domain} ${labels.join("/")}` })),
    )
    .filter(({ name }) => isWanted(`few/${name}`))
    .map(({ domain, labels, name }) => {
      const data = withOnly(labels, join(root, domain));
      const pickOf = (time: Timer): Entry =>
        JSON.parse(time("learn", data, "--positive", labels[0], "--json").stdout).best;
      return {
        name,
        set: learnAndClassify(data),
        pick: pickOf(timeSuccess),
        released: ofReleased((time) => [pickOf(time)]),
      };
    });
  const pairCells = (some: typeof pairs): string[] => [
    ...estimatedCells(...some.map(({ set }) => set)),
    meanText(some, ({ pick }) => pick.test?.accuracy),
    ...ofReleased(() => [meanText(some, ({ released }) => released[0].test?.accuracy)]),
  ];
  printTable(
    'Few problems, two planners: test accuracy. "pick" is the single formula of a second run, with --positive',
    ["pair", ...ESTIMATED_COLUMNS, "pick", ...ofReleased(() => ["released pick"]), "formula"],
    [
      ...pairs.map((pair) => [pair.name, ...pairCells([pair]), `\`${pair.pick.formula}\``]),
      ["mean", ...pairCells(pairs), ""],
    ],
  );
}

export default function agents(): void {
  const root = referenceData("agents");
  if (!root) return;
  manyProblems(join(root, "many"));
  fewProblems(join(root, "few"));
}
