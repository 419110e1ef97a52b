import { CHECK_OPTIONS, type CheckOptions } from "../../commands/check/options.ts";
import { READ_OPTIONS, type ReadOptions } from "../../data/options.ts";
import { InputError } from "../../errors.ts";
import type { Dataset } from "../../logic/dataset.ts";
import { pickOptions } from "../../option-table.ts";
import { type CommandSpec, EXIT } from "../command.ts";

interface Options extends ReadOptions, CheckOptions {
  readonly formula?: readonly string[];
  readonly formulas?: string;
  readonly model?: string;
}

/** The data, and the model's pick for each of its labels. */
async function read(
  path: string,
  file: string | undefined,
  options: ReadOptions,
): Promise<{ dataset: Dataset; picks: string[] }> {
  if (file === undefined)
    return { dataset: await (await import("../../data/load.ts")).loadData(path, options), picks: [] };
  const { pickOf } = await import("../../result/chosen.ts");
  const { readResult } = await import("../../result/read-result.ts");
  const { loadDataFor } = await import("../../result/model-data.ts");
  const model = readResult(file);
  const picks = Object.values(model.classes ?? [model]).map((classifier) => pickOf(classifier).formula);
  return { dataset: await loadDataFor(model, path, options), picks };
}

export default {
  arguments: "<data>",
  summary: "score given formulas, with a verdict and a reason for each trace",
  options: {
    formula: { kind: "repeated", placeholder: "text", help: "a formula to check; may be repeated" },
    formulas: { kind: "text", placeholder: "file", help: "a file of formulas, one a line" },
    model: { kind: "text", placeholder: "file", help: "a saved result: check its pick, on data read as its own was" },
    ...CHECK_OPTIONS,
    ...READ_OPTIONS,
  },
  async run([path], { formula: texts = [], formulas: file, model, ...options }) {
    if (texts.length === 0 && (file ?? model) === undefined)
      throw new InputError("check needs --formula TEXT or --formulas FILE, or --model FILE");
    const { parseFormula } = await import("../../syntax/parse.ts");
    const { readFormulas } = await import("../../commands/check/formula-file.ts");
    const { check } = await import("../../commands/check/check.ts");
    const { formatCheck } = await import("../../report/check-text.ts");
    const { dataset, picks } = await read(path, model, pickOptions<ReadOptions>(READ_OPTIONS, options));
    const formulas = [
      ...picks.map((text) => parseFormula(text, dataset.vocabulary, { file: model })),
      ...texts.map((text, i) => parseFormula(text, dataset.vocabulary, { file: "--formula", line: i + 1 })),
      ...(file === undefined ? [] : readFormulas(file, dataset.vocabulary)),
    ];
    const result = check(dataset, formulas, pickOptions<CheckOptions>(CHECK_OPTIONS, options));
    const exitCode = result.passed === false ? EXIT.negativeVerdict : EXIT.done;
    return { json: result, text: () => formatCheck(result), warnings: result.warnings, exitCode };
  },
} satisfies CommandSpec<Options>;
