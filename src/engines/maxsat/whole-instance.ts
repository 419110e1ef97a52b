import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Formula } from "../../logic/formula.ts";
import { claimOutput, makeFolder, type OutputKind, saveFile } from "../../output.ts";
import { formatWcnf, hardened, Instance } from "../../sat/instance.ts";
import { solveOutside } from "../../sat/outside.ts";
import type { Model, Wcnf } from "../../sat/wcnf.ts";
import type { Find } from "../../search/unit.ts";
import { spendOrStop } from "../../work-meter.ts";
import type { Chain } from "./chain.ts";
import type { ChainProblem } from "./problem.ts";

const WORK_A_CLAUSE = 5;
const INSTANCE: OutputKind = { name: "a WCNF instance", recognises: (text) => text.startsWith("p wcnf ") };

/** The paper's instance, with every example and assignment. Its optimum is the lowest cost that the chain allows. */
interface WholeInstance {
  readonly wcnf: Wcnf;
  decode(model: Model): Formula;
}

export function encodeWhole(problem: ChainProblem, bound: number): WholeInstance {
  const instance = new Instance(problem.memoryBytes);
  const encoding = problem.encode(instance);
  for (const example of problem.examples) encoding.addWhole(example, problem.read(example));
  // Weights are whole numbers, so below 1 no example may be wrong.
  return { wcnf: bound <= 1 ? hardened(instance) : instance, decode: (model) => problem.decode(encoding, model) };
}

/** The name ends in a digest, because each label of the data has its own instance of the same chain. */
export async function dumpInstance(folder: string, types: readonly string[], chain: Chain, wcnf: Wcnf): Promise<void> {
  const text = formatWcnf(wcnf);
  const digest = createHash("sha256").update(text).digest("hex").slice(0, 8);
  const name = [chain, ...types.map((type) => type.replace(/[^\w-]/g, "_").slice(0, 40)), digest].join(".");
  const file = join(folder, `${name}.wcnf`);
  await makeFolder(folder);
  if ((await claimOutput(file, INSTANCE)) !== text) await saveFile(file, text);
}

export async function searchOutside(problem: ChainProblem, command: string, bound: number): Promise<Find[]> {
  const { wcnf, decode } = encodeWhole(problem, bound);
  spendOrStop(problem.meter, WORK_A_CLAUSE * wcnf.hard.length);
  const best = await solveOutside(command, wcnf);
  if (!best || best.cost >= bound) return [];
  // A separator always comes from the hard instance, so that it is the same one under every bound.
  if (best.cost === 0 && bound > 1) return searchOutside(problem, command, 1);
  return [{ formula: decode(best.model), cost: best.cost }];
}
