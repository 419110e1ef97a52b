import { definitionsFor } from "../../data/predicates.ts";
import type { Vocabulary } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import { ALWAYS } from "../../logic/spans.ts";
import {
  argumentsOf,
  atomNamesOf,
  isArithmetic,
  isGoalAtom,
  isJunction,
  quantifierCount,
  signalsOf,
  subformulas,
} from "../../logic/structure.ts";
import { fluentsAt } from "../../monitor/fluent-values.ts";
import { refuseGrowth } from "../../monitor/growth.ts";
import { type MonitorSetting, spelledOut } from "../../monitor/monitor.ts";
import { settingOf } from "../../monitor/replay.ts";
import type { Definition } from "../../monitor/sensors.ts";
import { refuseIdleOptions, validateOptions } from "../../option-table.ts";
import { chosenFrom, onlyOf } from "../../result/chosen.ts";
import { refuseLassos } from "../../result/model-data.ts";
import type { DataSummary, Result } from "../../result/result.ts";
import { parseDefinition, type WrittenDefinition } from "../../syntax/definition.ts";
import { parseFormula } from "../../syntax/parse.ts";
import { printFormula } from "../../syntax/print.ts";
import { MessageReader, type Statics } from "./message.ts";
import { MONITOR_OPTIONS, type MonitorOptions } from "./options.ts";
import { MonitorStream } from "./stream.ts";

/** As on data, a definition is a condition on the signals of one state if it reads as one. */
function definitionOf(written: WrittenDefinition): Definition {
  const { name, parameters, body } = parseDefinition(written);
  const fitsCondition = (node: Formula): boolean =>
    node.kind === "comparison"
      ? isArithmetic(node.left) && isArithmetic(node.right)
      : node.kind === "threshold" || isJunction(node) || (node.kind === "unary" && node.operator === "!");
  const isCondition = !written.parameters && subformulas(body).every(fitsCondition);
  return { name, expression: written.text.slice(written.start).trim(), ...(!isCondition && { parameters }) };
}

/** The ranges that scale robustness. */
function rangesOf(data?: DataSummary): Vocabulary {
  const none = new Map<string, never>();
  const byName = <Each extends { name: string }>(all: readonly Each[] = []): Map<string, Each> =>
    new Map(all.map((each) => [each.name, each]));
  const [signals, namedPredicates] = [byName(data?.signals), byName(data?.predicates)];
  return {
    kind: "signals",
    signals,
    fluents: byName(data?.fluents),
    namedPredicates,
    types: none,
    constants: none,
    predicates: none,
    actions: none,
  };
}

/** The objects, goal and static facts of a problem. The formula's names must be the domain's. */
async function problemOf(
  file: string,
  formula: Formula,
  { domain }: MonitorOptions,
  data?: DataSummary,
): Promise<{ setting: MonitorSetting; statics: Statics }> {
  const { openProblem } = await import("../planning.ts");
  const { problem, start, vocabulary } = openProblem(file, domain, data);
  const { functions, changing } = problem.domain;
  parseFormula(printFormula(formula), vocabulary);
  const facts = [...atomNamesOf(formula)].flatMap((name) =>
    (start.relations.state.get(name) ?? [])
      .filter(({ spans }) => spans === ALWAYS)
      .map(({ args }) => [name, ...args.map((object) => start.universe.names[object])]),
  );
  const fixed = [...functions].filter(([name, each]) => signalsOf(formula).has(name) && !changing.has(each));
  const constant = new Map(fixed.map(([name]) => [name, start.fluents?.get(name) ?? []]));
  const fluents = constant.size > 0 ? fluentsAt({ ...start, fluents: constant }, 0) : undefined;
  return { setting: settingOf(start, vocabulary), statics: { facts, fluents } };
}

/** A lone `x = y` compares signals. */
function speaksOfObjects(formula: Formula): boolean {
  const isOfPlans = (node: Formula): boolean =>
    node.kind !== "equality" && (argumentsOf(node).length > 0 || (node.kind === "atom" && node.source !== "state"));
  return quantifierCount(formula) > 0 || subformulas(formula).some(isOfPlans);
}

/** Follows a model's pick, or a formula, over a stream of traces. A formula whose memory would grow is refused. */
export async function openMonitor(
  source: Result | Formula | string,
  options: MonitorOptions = {},
): Promise<MonitorStream> {
  validateOptions(MONITOR_OPTIONS, options);
  const { label, front, problem, domain, predicate, predicates: file } = options;
  const model = typeof source === "object" && "version" in source ? source : undefined;
  const data = model?.data;
  if (model) refuseIdleOptions({ predicate, predicates: file }, [], "beside a model, which brings its own");
  else refuseIdleOptions({ label, front }, [], "without a model");
  if (problem === undefined) refuseIdleOptions({ domain }, [], "without --problem");
  const given = model ? onlyOf(chosenFrom(model, options)) : (source as Formula | string);
  if (model) refuseLassos(model, "a monitor", [given as string]);
  const own = { predicates: data?.predicates ?? definitionsFor(options).map(definitionOf), reading: data?.reading };
  const hasObjects = data?.kind === "plans" || problem !== undefined || speaksOfObjects(spelledOut(given, own));
  const open: MonitorSetting = { ...own, ...(hasObjects && { objects: {}, keepsCase: data?.kind === "signals" }) };
  const formula = spelledOut(given, open);
  refuseGrowth(formula);
  const known = problem === undefined ? undefined : await problemOf(problem, formula, options, data);
  const setting = { ...open, ...known?.setting };
  const waitsForWorld = !known && (quantifierCount(formula) > 0 || subformulas(formula).some(isGoalAtom));
  const reader = new MessageReader(formula, setting, known?.statics ?? { facts: [] }, data);
  return new MonitorStream(formula, setting, rangesOf(data), reader, waitsForWorld);
}
