import type { Mined, Property } from "../commands/mine/mine.ts";
import { countOf } from "../count.ts";
import { formatColumns } from "./table.ts";

function tableOf(properties: readonly Property[], mined: Mined): string {
  const { traces, otherTraces, detours, test = { traces: 0, otherTraces: 0 } } = mined;
  const holding = (support: number, total: number): string => `${Math.round(support * total)}/${total}`;
  const areAllShared = properties.every(({ support }) => support === 1);
  const when = (isShown: boolean, cell: string): string | undefined => (isShown ? cell : undefined);
  const [header, ...rows] = formatColumns(properties, [
    ["kind", ({ kind }) => kind],
    ["strength", ({ strength }) => strength.toFixed(2)],
    ["holds", ({ support }) => when(!areAllShared, holding(support, traces))],
    ["excludes", ({ excludes }) => when(otherTraces > 0, `${excludes}/${otherTraces}`)],
    ["detours", (each) => when(detours > 0, `${each.detours}/${detours}`)],
    ["test holds", (each) => when(test.traces > 0, holding(each.test?.support ?? 0, test.traces))],
    ["test excludes", (each) => when(test.otherTraces > 0, `${each.test?.excludes}/${test.otherTraces}`)],
    ["property", ({ formula }) => formula],
  ]).split("\n");
  const indent = " ".repeat(header.indexOf("property") + 2);
  return [header, ...rows.flatMap((row, i) => [row, indent + properties[i].english])].join("\n");
}

function subjectOf({ traces, test }: Mined, properties: readonly Property[]): string {
  const noun = test ? "training trace" : "trace";
  if (traces === 1) return `The one ${noun} has`;
  return `${properties.every(({ support }) => support === 1) ? "All" : "Enough of the"} ${traces} ${noun}s share`;
}

/** `out` is the file that the model went to. */
export function mineText(mined: Mined, out?: string): string {
  const { labels, otherTraces, properties, complete } = mined;
  const picked = properties.filter((each) => each.picked);
  const rules = properties.filter(({ kind }) => kind === "control");
  const rest = properties.filter(({ kind }) => kind !== "control");
  const ofRules = rules.length === 1 ? "is the control rule" : `joins the ${rules.length} control rules`;
  const content = picked.length === properties.length ? "joins all that is listed" : ofRules;
  return [
    ...(properties.length === 0 ? [`${subjectOf(mined, [])} no short property that is not trivial.`] : []),
    ...(rules.length > 0 ? [`Control rules from ${countOf(mined.traces, "plan")}:`, tableOf(rules, mined)] : []),
    ...(rest.length > 0 ? [`${subjectOf(mined, rest)}:`, tableOf(rest, mined)] : []),
    ...(complete ? [] : ["There are more; raise --top to list them."]),
    ...(labels.length > 1 && otherTraces === 0
      ? [`The traces have ${labels.length} labels; --positive LABEL mines one of them.`]
      : []),
    ...(out !== undefined && picked.length > 0 ? [`Saved ${out}. Its formula ${content}.`] : []),
  ].join("\n\n");
}
