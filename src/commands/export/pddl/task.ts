import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { PredicateOptions } from "../../../data/predicate-options.ts";
import { definitionsFor, withDefinition } from "../../../data/predicates.ts";
import { cutShort, InputError } from "../../../errors.ts";
import type { Dataset, Vocabulary } from "../../../logic/dataset.ts";
import { writtenOut } from "../../../logic/definitions.ts";
import type { Formula } from "../../../logic/formula.ts";
import { operandsOf } from "../../../logic/structure.ts";
import { claimOutput, makeFolder, type OutputKind, saveFile } from "../../../output.ts";
import type { Problem } from "../../../pddl/model.ts";
import { parseDefinition } from "../../../syntax/definition.ts";
import { parseFormula } from "../../../syntax/parse.ts";
import { printFormula } from "../../../syntax/print.ts";
import { startOf } from "../../planning.ts";
import { compileFormula } from "./compile.ts";
import { Workshop } from "./workshop.ts";
import { writeTask } from "./write.ts";

const HEADER = "; Written by tracelaw export. The plans of this task are those of the original that satisfy";
const COMPILED_FILE: OutputKind = { name: "a file of export --to pddl", recognises: (text) => text.startsWith(HEADER) };
const LONGEST_QUOTE = 200;

/** A planning task whose plans are those of the original that satisfy a formula. */
export interface CompiledTask {
  /** The text of the domain. */
  readonly domain: string;
  /** The text of the problem. */
  readonly problem: string;
  /** How many predicates of each kind were added. */
  readonly added: { readonly fluents: number; readonly derived: number };
  readonly warnings: readonly string[];
}

/** With the predicates that the options define written out. */
export function formulaWithPredicates(text: string, vocabulary: Vocabulary, options: PredicateOptions): Formula {
  let data: Dataset = { vocabulary, train: [], warnings: [] };
  const definitions = definitionsFor(options).map((written) => {
    const definition = parseDefinition(written, data.vocabulary);
    data = withDefinition(data, definition);
    return definition;
  });
  return writtenOut(parseFormula(text, data.vocabulary), definitions, vocabulary);
}

export function compileTask(formula: Formula, problem: Problem): CompiledTask {
  const workshop = new Workshop(problem, startOf(problem));
  const compiled = compileFormula(formula, workshop);
  const texts = writeTask(compiled, workshop);
  const rules = operandsOf("&", formula).map((rule) => `;   ${printFormula(rule)}\n`);
  const header = `${HEADER}\n${rules.join("")}`;
  const countOf = (kind: string): number =>
    [...compiled.predicates.values()].filter((each) => each.kind === kind).length;
  const hopeless = (rule: Formula): string =>
    `the compiled task has no plan, since the initial state already breaks \`${cutShort(printFormula(rule), LONGEST_QUOTE)}\``;
  return {
    domain: header + texts.domain,
    problem: header + texts.problem,
    added: { fluents: countOf("memory"), derived: countOf("derived") },
    warnings: [...problem.warnings, ...compiled.broken.map(hopeless)],
  };
}

/** Returns the paths. It replaces an earlier export, unless that is one of the inputs. */
export async function saveTask(task: CompiledTask, folder: string, { source, domain }: Problem): Promise<string[]> {
  const identityOf = (file: string): Promise<string | undefined> =>
    stat(file).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const read = await Promise.all([domain.source, source].map(({ file = "" }) => identityOf(file)));
  const files = (["domain", "problem"] as const).map((part) => ({
    file: join(folder, `${part}.pddl`),
    text: task[part],
  }));
  await makeFolder(folder);
  for (const { file } of files) {
    const identity = await identityOf(file);
    if (identity && read.includes(identity)) {
      throw new InputError("is an input, so it is left as it is; give --out another folder", { file });
    }
    await claimOutput(file, COMPILED_FILE);
  }
  for (const { file, text } of files) await saveFile(file, text);
  return files.map(({ file }) => file);
}
