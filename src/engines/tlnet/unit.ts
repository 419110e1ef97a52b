import type { Vocabulary } from "../../logic/dataset.ts";
import { pickOptions, validateOptions } from "../../option-table.ts";
import type { NetworkLayers } from "../../search/network.ts";
import type { Find, Unit, UnitContext, UnitResult } from "../../search/unit.ts";
import { printFormula } from "../../syntax/print.ts";
import { stepCount } from "../../task/sample.ts";
import type { Task } from "../../task/task.ts";
import { withTypedNames } from "../../task/typed-names.ts";
import { algorithm1 } from "./algorithm1.ts";
import { literalsOf, predicatesIn, type Structure, structureOf } from "./clauses.ts";
import { type Explanation, explain } from "./explain.ts";
import { literalFormula, plainFormula, weightedFormula } from "./formulas.ts";
import { RUN_OPTIONS, type RunOptions } from "./options.ts";
import { settingsOf } from "./settings.ts";
import { withoutVacuousClauses } from "./vacuous.ts";

/** Of several runs, the one with the lowest value wins. */
export type RunDetails = { readonly network: NetworkLayers; readonly value: number };

/** Keeps the columns of the predicates that have a weight. */
function layersOf({ network, softness }: Explanation, vocabulary: Vocabulary): NetworkLayers {
  const used = predicatesIn(structureOf(network));
  const columns = literalsOf(network.predicates);
  const isUsed = (_: unknown, column: number): boolean => used.has(columns[column].predicate);
  const literals = columns.filter(isUsed).map((literal) => withTypedNames(literalFormula(literal), vocabulary));
  const [eventually, always] = network.weights.map((matrix) =>
    matrix.map((row) => row.filter(isUsed).map((weight) => Number(weight.toPrecision(4)))),
  );
  return { literals: literals.map(printFormula), eventually, always, ...softness };
}

const sizeOf = (structure: Structure): number => structure.flat(2).length;

/** One random initialisation. The first find is its answer; the others are smaller formulas that it passed through. */
export default function run(task: Task, unit: Unit, { report }: UnitContext): UnitResult {
  const options = pickOptions(RUN_OPTIONS, unit as RunOptions);
  validateOptions(RUN_OPTIONS, options);
  const visited: Structure[] = [];
  const settings = settingsOf(options);
  const asWritten = options.baseline === "paper";
  const explanation = asWritten
    ? algorithm1(task, settings)
    : explain(task, settings, (structure, cost) => {
        visited.push(structure);
        report({ formula: plainFormula(structure), cost });
      });
  const { objective } = explanation;
  const { table } = objective;
  const network = asWritten ? explanation.network : withoutVacuousClauses(explanation.network);
  const answer = structureOf(network);
  const smaller = visited.filter(
    (structure) => sizeOf(structure) < sizeOf(answer) && objective.rate(structure) > objective.rate(answer),
  );
  const finds: Find[] = [
    { formula: withTypedNames(weightedFormula(network), task.vocabulary), cost: table.costOf(answer) },
    ...smaller.map((structure) => ({ formula: plainFormula(structure), cost: table.costOf(structure) })),
  ];
  const details: RunDetails = { network: layersOf(explanation, task.vocabulary), value: objective.rate(answer) };
  return { finds, stop: "exhausted", work: stepCount(task.examples), details };
}
