import { createHash, hash } from "node:crypto";
import { cached } from "../cached.ts";
import { shortest } from "../logic/lasso.ts";
import type { Spans } from "../logic/spans.ts";
import type { Fact, Fluent, Relation, Series, Trace, Universe } from "../logic/trace.ts";

/** Of all but a trace's fluents. A short trace is its own key, and is only digested if that is asked for. */
interface Identity extends Pick<Trace, "signals" | "length"> {
  readonly key: string;
  digest?: string;
}

const LONGEST_PLAIN_TEXT = 200;
/** Of a position, with its comma. */
const MOST_DIGITS = 11;
const [ZERO, COMMA] = Buffer.from("0,");
const texts = new WeakMap<Relation | Fluent | Universe, string>();
const identities = new WeakMap<Trace["relations"], Identity>();

const sha = (data: string | Float64Array): string => hash("sha256", data, "base64");

/** Large static relations are shared by many traces, so each is read once and kept as a digest. */
function textOf(shared: Relation | Fluent | Universe, lines: () => string[]): string {
  let text = texts.get(shared);
  if (text !== undefined) return text;
  text = lines().sort().join("\n");
  if (text.length <= LONGEST_PLAIN_TEXT) return text;
  text = sha(text);
  texts.set(shared, text);
  return text;
}

/** The digest of the text `${prefix}${spans}`, which would take far longer to spell out. */
function digestOfSpans(prefix: string, spans: Spans): string {
  const bytes = Buffer.allocUnsafe(MOST_DIGITS * spans.length);
  let at = bytes.length;
  for (let i = spans.length - 1; i >= 0; i--) {
    let rest = spans[i];
    do {
      bytes[--at] = ZERO + (rest % 10);
      rest = (rest / 10) | 0;
    } while (rest > 0);
    if (i > 0) bytes[--at] = COMMA;
  }
  return createHash("sha256").update(prefix).update(bytes.subarray(at)).digest("base64");
}

function textOfRelation(relation: Relation, { names }: Universe): string {
  const headOf = ({ args }: Fact): string => (args.length === 0 ? " " : `${args.map((object) => names[object])} `);
  const lineOf = (fact: Fact): string => headOf(fact) + fact.spans.join();
  if (relation.length === 1) {
    const { spans } = relation[0];
    if (spans.length > LONGEST_PLAIN_TEXT) return digestOfSpans(headOf(relation[0]), spans);
    const line = spans.length > 0 ? lineOf(relation[0]) : "";
    return line.length > LONGEST_PLAIN_TEXT ? sha(line) : line;
  }
  return textOf(relation, () => relation.filter(({ spans }) => spans.length > 0).map(lineOf));
}

function identify({ universe, relations, length, loop, signals, times }: Trace): Pick<Identity, "key" | "digest"> {
  const typeLine = ([type, all]: [string, readonly number[]]): string =>
    `${type} ${all.map((object) => universe.names[object]).sort()}`;
  const parts = [
    loop === undefined ? `${length}` : `${length}::${loop}`,
    universe.byType.size === 0 ? "" : textOf(universe, () => [...universe.byType].map(typeLine)),
  ];
  for (const source of ["state", "goal", "action"] as const) {
    for (const [name, relation] of relations[source]) {
      const text = textOfRelation(relation, universe);
      if (text) parts.push(`${source} ${name} ${text}`);
    }
  }
  const facts = parts.sort().join("\0");
  if (!signals && !times && facts.length <= LONGEST_PLAIN_TEXT) return { key: facts };
  const digest = signals || times ? digestWithNumbers(facts, signals, times) : sha(facts);
  return { key: digest, digest };
}

function digestWithNumbers(facts: string, signals: Trace["signals"], times: Trace["times"]): string {
  const whole = createHash("sha256").update(facts);
  for (const name of [...(signals?.keys() ?? [])].sort()) whole.update(name).update(signals?.get(name) as Float64Array);
  return whole.update(times ?? "").digest("base64");
}

const fluentDigests = new WeakMap<ReadonlyMap<string, Fluent>, string>();

function digestOfFluents(fluents: ReadonlyMap<string, Fluent>, { names }: Universe): string {
  const lineOf = ({ args, values }: Series): string => {
    const text = typeof values === "number" ? values : sha(values);
    return `${args.map((object) => names[object])} ${text}`;
  };
  const parts = [...fluents].map(([name, fluent]) => `${name} ${textOf(fluent, () => fluent.map(lineOf))}`);
  return sha(parts.sort().join("\0"));
}

function identityOf(trace: Trace): Identity {
  const { relations, signals, length } = trace;
  // Copies of a trace with other scores share its relations.
  const known = identities.get(relations);
  if (known?.length === length && known.signals === signals) return known;
  const { key, digest } = identify(shortest(trace));
  const identity = { signals, length, key, digest };
  identities.set(relations, identity);
  return identity;
}

function numbersOf({ fluents, universe }: Trace): string {
  return fluents ? cached(fluentDigests, fluents, () => digestOfFluents(fluents, universe)) : "";
}

/** Equal for traces with the same objects, goal, states, steps and numbers, whatever their names, labels and spellings. */
export function traceKey(trace: Trace): string {
  return numbersOf(trace) + identityOf(trace).key;
}

/** The same in a fixed length, as saved files have it. */
export function traceDigest(trace: Trace): string {
  return digestWithoutFluents(trace) + numbersOf(trace);
}

/** Equal for traces with all that but their fluents in common. */
export function digestWithoutFluents(trace: Trace): string {
  const identity = identityOf(trace);
  identity.digest ??= sha(identity.key);
  return identity.digest;
}

/** For each test trace, whether it is identical to a training trace. */
export function repeatsTraining(train: readonly Trace[], test: readonly Trace[]): boolean[] {
  const seen = new Set(test.length > 0 ? train.map(traceKey) : []);
  return test.map((trace) => seen.has(traceKey(trace)));
}
