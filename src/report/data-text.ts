import { countOf, pluralOf } from "../count.ts";
import type { Dataset } from "../logic/dataset.ts";
import { isLasso } from "../logic/lasso.ts";
import { isScored } from "../logic/scoring.ts";
import type { Trace } from "../logic/trace.ts";
import { WIDTH } from "./lines.ts";

/** How many items of a list are named, and how many characters of each name. The first that fits is taken. */
const BREVITIES: readonly Brevity[] = [
  { items: 12, letters: 24, countsNames: true },
  ...[12, 8, 6, 4, 3, 2, 1].map((items) => ({ items, letters: 24 })),
  { items: 1, letters: 10 },
  { items: 0, letters: 16, omitted: 2 },
  { items: 0, letters: 10, omitted: 1 },
  { items: 0, letters: 10 },
];

interface Brevity {
  readonly items: number;
  readonly letters: number;
  /** How many predicates and actions a domain has, which gives way to its name and to the labels. */
  readonly countsNames?: boolean;
  /** Columns that are left out are the last to lose their names. */
  readonly omitted?: number;
}

function short(name: string, { letters }: Brevity): string {
  const plain = name.replace(/\p{Cc}/gu, " ");
  return plain.length > letters ? `${plain.slice(0, letters - 1)}…` : plain;
}

function some(items: readonly string[], { items: most }: Brevity): string {
  return items.length > most ? `${items.slice(0, most).join(", ")} +${items.length - most}` : items.join(", ");
}

function listed(noun: string, items: readonly string[], brevity: Brevity): string {
  if (items.length === 0 || brevity.items === 0) return countOf(items.length, noun);
  return `${items.length > 1 ? pluralOf(noun) : noun} ${some(items, brevity)}`;
}

function sizes({ train, test = [], vocabulary }: Dataset): string {
  const least = train.reduce((min, { length }) => Math.min(min, length), Infinity);
  const most = train.reduce((max, { length }) => Math.max(max, length), 0);
  const unit = vocabulary.kind === "plans" ? "state" : "step";
  const lengths = `${least < most ? `${least}-` : ""}${countOf(most, unit)}`;
  const lassos = train.filter(isLasso).length;
  const traces = countOf(train.length, lassos === train.length ? "lasso" : "trace");
  const mixture = lassos > 0 && lassos < train.length ? ` (${countOf(lassos, "lasso")})` : "";
  return `Read ${traces}${mixture} of ${lengths}${test.length > 0 ? ` (+${test.length} test)` : ""}`;
}

function classes(traces: readonly Trace[], hasScores: boolean): (brevity: Brevity) => string {
  const counts = new Map<string, number>();
  for (const { label } of traces) if (label !== undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
  const positive = traces.filter(({ score = 0 }) => score > 0).length;
  const negative = traces.filter(({ score = 0 }) => score < 0).length;
  return (brevity) => {
    if (hasScores || (counts.size === 0 && isScored(traces)))
      return `scores ${positive} positive, ${negative} negative`;
    const items = [...counts].map(([label, count]) => `${short(label, brevity)} (${count})`);
    // Both sides of a pair are worth more than the names in other lists.
    return counts.size === 0
      ? "no labels"
      : listed("label", items, { ...brevity, items: brevity.items && brevity.items + 1 });
  };
}

function contents({ vocabulary, reading }: Dataset, brevity: Brevity): string[] {
  const names = (all: Iterable<string>): string[] => Array.from(all, (name) => short(name, brevity));
  const { kind, domain, predicates, actions, signals, fluents = new Map(), namedPredicates, types } = vocabulary;
  if (kind === "propositions") return [listed("proposition", names(predicates.keys()), brevity)];
  if (kind === "plans") {
    const counts = [countOf(predicates.size, "predicate"), countOf(actions.size, "action")];
    const parts = [...counts, ...(fluents.size > 0 ? [countOf(fluents.size, "fluent")] : [])].join(", ");
    if (domain === undefined) return [parts];
    return [`domain ${short(domain, brevity)}${brevity.countsNames ? `: ${parts}` : ""}`];
  }
  const column = reading?.timing.column;
  const categories = new Set(reading?.sources.flatMap(({ signal, category }) => (category ? signal : [])));
  const numbers = [...signals.keys(), ...fluents.keys()].filter((name) => !categories.has(name));
  return [
    column === undefined ? "no time column" : `time ${short(column, brevity)}`,
    ...[...types.keys()].slice(0, 1).map((type) => `objects ${short(type, brevity)}`),
    ...(numbers.length > 0 ? [listed("signal", names(numbers), brevity)] : []),
    ...(categories.size > 0 ? [listed("category", names(categories), brevity)] : []),
    ...(namedPredicates.size > 0 ? [countOf(namedPredicates.size, "predicate")] : []),
  ];
}

function omissions({ reading, vocabulary: { withheld = [] } }: Dataset, brevity: Brevity): string[] {
  const leftOut = [...withheld.map((column) => ({ column, reason: "gives labels" })), ...(reading?.leftOut ?? [])];
  const items = leftOut.map(({ column, reason }) => `${short(column, brevity)} (${reason})`);
  const most = brevity.omitted ?? brevity.items;
  return [
    ...(reading?.held ? [`${countOf(reading.held, "empty cell")} held`] : []),
    ...(items.length > 0
      ? [`left out ${most === 0 ? countOf(items.length, "column") : some(items, { ...brevity, items: most })}`]
      : []),
  ];
}

/** What was read, in one line, so that a misreading shows before the search starts. */
export function describeData(dataset: Dataset): string {
  const { train, reading, sides } = dataset;
  const [opening, labels] = [sizes(dataset), classes(train, reading?.hasScores === true && !sides)];
  const lines = BREVITIES.map((brevity) =>
    [opening, labels(brevity), ...contents(dataset, brevity), ...omissions(dataset, brevity)].join("; "),
  );
  return lines.find(({ length }) => length <= WIDTH) ?? `${lines[lines.length - 1].slice(0, WIDTH - 1)}…`;
}
