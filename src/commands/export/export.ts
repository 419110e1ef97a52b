import { InputError } from "../../errors.ts";
import { writtenOut } from "../../logic/definitions.ts";
import type { Formula } from "../../logic/formula.ts";
import { objectNamesOf, subformulas, withoutWeights } from "../../logic/structure.ts";
import { refuseIdleOptions, validateOptions } from "../../option-table.ts";
import { chosenFrom, onlyOf } from "../../result/chosen.ts";
import { refuseLassos } from "../../result/model-data.ts";
import type { DataSummary, Result } from "../../result/result.ts";
import { definitionsIn } from "../../syntax/definition.ts";
import { toEnglish } from "../../syntax/english.ts";
import { toLatex } from "../../syntax/export/latex.ts";
import { toPddl3 } from "../../syntax/export/pddl3.ts";
import { toRtamt } from "../../syntax/export/rtamt.ts";
import { toSpot } from "../../syntax/export/spot.ts";
import { printName } from "../../syntax/names.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { printFormula } from "../../syntax/print.ts";
import { withSignalsForConstants } from "../../syntax/without-objects.ts";
import { type Context, contextOf } from "./context.ts";
import { EXPORT_FORMATS, EXPORT_OPTIONS, type ExportFormat, type ExportOptions } from "./options.ts";
import type { CompiledTask } from "./pddl/task.ts";

export interface Exported {
  readonly format: ExportFormat;
  readonly formulas: readonly {
    /** Only for a model with several labels. */
    readonly label?: string;
    readonly formula: string;
    readonly tree: Formula;
    readonly text: string;
  }[];
  /** All the texts as one document, with the labels as comments. For `pddl`, the domain and then the problem. */
  readonly text: string;
  /** Only for `pddl`. `files` are those written to `out`. */
  readonly task?: CompiledTask & { readonly files: readonly string[] };
}

type Notation = Exclude<ExportFormat, "pddl">;

function writePddl3(formula: Formula, { data, world, vocabulary, isUntyped }: Context): string {
  const needsDomain = subformulas(formula).some((node) => node.kind === "quantified" && node.type !== "object");
  if (needsDomain && data?.domain !== undefined && !vocabulary) {
    throw new InputError(
      `PDDL3 needs the domain "${data.domain}" to tell types from predicates; give it with --domain`,
    );
  }
  return toPddl3(formula, world, vocabulary, isUntyped);
}

function inEnglish(formula: Formula, { data, vocabulary, wording }: Context): string {
  return toEnglish(formula, { loops: data?.lassos !== undefined, vocabulary: vocabulary ?? wording });
}

const WRITERS: Readonly<Record<Notation, (formula: Formula, context: Context) => string>> = {
  latex: toLatex,
  english: inEnglish,
  json: (formula) => JSON.stringify(formula),
  spot: (formula, { data, world, vocabulary }) => {
    const isInfinite = data !== undefined && data.lassos === data.trainTraces + data.testTraces;
    return toSpot(formula, data?.kind === "signals", world, vocabulary, isInfinite);
  },
  pddl3: writePddl3,
  rtamt: (formula, { data, samplingPeriod }) =>
    toRtamt(formula, { signals: [], predicates: [], ...data, samplingPeriod }),
};

/** `--domain` also checks a formula's names, so it counts in every format that can speak of plans. */
const OWN_OPTIONS: Readonly<Record<ExportFormat, readonly (keyof ExportOptions)[]>> = {
  latex: ["domain"],
  english: ["domain"],
  json: ["domain"],
  spot: ["domain", "problem"],
  pddl3: ["domain", "problem"],
  pddl: ["domain", "problem", "out", "predicate", "predicates"],
  rtamt: ["samplingPeriod"],
};

const OF_FINITE_TRACES: readonly ExportFormat[] = ["pddl", "pddl3", "rtamt"];

const COMMENT_SIGNS = { latex: "%", pddl3: ";", rtamt: "//" };

function documentOf(format: Notation, formulas: Exported["formulas"], context: Context): string {
  if (format === "json") {
    const entries = formulas.map(({ label, formula, tree }) => ({
      label,
      formula,
      english: inEnglish(tree, context),
      tree,
    }));
    return JSON.stringify(entries.length === 1 ? entries[0] : entries, null, 2);
  }
  if (formulas.length === 1) return formulas[0].text;
  const labelled = (label: string, text: string): string => {
    if (format === "english") return `${label}: ${text}`;
    return format === "spot"
      ? `${text} /* ${label.replaceAll("*/", "* /")} */`
      : `${COMMENT_SIGNS[format]} ${label}\n${text}`;
  };
  return formulas.map(({ label = "", text }) => labelled(printName(label), text)).join("\n");
}

/** A model's formula with its predicates written out. The objects that it names are checked only against a problem. */
function modelFormula(text: string, { predicates, kind }: DataSummary, { vocabulary }: Context): Formula {
  const definitions = definitionsIn(predicates).map((each) =>
    kind === "signals" ? { ...each, body: withSignalsForConstants(each.body) } : each,
  );
  const formula = writtenOut(parseFormula(text), definitions, vocabulary);
  if (!vocabulary) return formula;
  const named = objectNamesOf(formula);
  const objects = vocabulary.objects ?? new Map(named.map((name) => [name, { types: [...vocabulary.types.keys()] }]));
  return parseFormula(printFormula(formula), { ...vocabulary, objects });
}

async function exportTask(text: string, context: Context, options: ExportOptions): Promise<Exported> {
  if (!context.task) throw new InputError("--to pddl needs --problem");
  const [{ data }, { problem, vocabulary }] = [context, context.task];
  const { compileTask, formulaWithPredicates, saveTask } = await import("./pddl/task.ts");
  const tree = data ? modelFormula(text, data, context) : formulaWithPredicates(text, vocabulary, options);
  const task = compileTask(tree, problem);
  const files = options.out === undefined ? [] : await saveTask(task, options.out, problem);
  const whole = `${task.domain}\n${task.problem}`;
  const formulas = [{ formula: printFormula(tree), tree, text: whole }];
  return { format: "pddl", formulas, text: whole, task: { ...task, files } };
}

/** Writes a saved result's formulas, or one given as text, in another notation. What that cannot say is refused. */
export async function exportFormulas(source: Result | Formula | string, options: ExportOptions): Promise<Exported> {
  validateOptions(EXPORT_OPTIONS, options);
  const { to: format, dropWeights, label, front } = options;
  if (format === undefined) throw new InputError(`export needs --to ${EXPORT_FORMATS.join("|")}`);
  refuseIdleOptions(options, ["to", "label", "front", "dropWeights", ...OWN_OPTIONS[format]], `with --to ${format}`);
  const model = typeof source === "object" && "version" in source ? source : undefined;
  if (!model && (label ?? front) !== undefined) throw new InputError("--label and --front choose from a model");
  const { predicate, predicates } = options;
  if (model) refuseIdleOptions({ predicate, predicates }, [], "beside a model, which brings its own");
  const chosen: { label?: string; text: string }[] = model
    ? chosenFrom(model, options)
    : [{ text: typeof source === "string" ? source : printFormula(source as Formula) }];
  const texts = chosen.map(({ text }) => text);
  if (model && OF_FINITE_TRACES.includes(format)) refuseLassos(model, `--to ${format}`, texts);
  const context = await contextOf(model, options);
  if (format === "pddl") return exportTask(onlyOf(chosen), context, options);
  const formulas = chosen.map(({ label, text }) => {
    const parsed = model ? modelFormula(text, model.data, context) : parseFormula(text, context.vocabulary);
    const tree = dropWeights ? withoutWeights(parsed) : parsed;
    return { label, formula: printFormula(tree), tree, text: WRITERS[format](tree, context) };
  });
  return { format, formulas, text: documentOf(format, formulas, context) };
}
