import type { Dataset } from "../../src/logic/dataset.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { spansWhere } from "../../src/logic/spans.ts";
import { operandsOf } from "../../src/logic/structure.ts";
import { NO_OBJECTS, type Trace } from "../../src/logic/trace.ts";
import { randomBelow, seededRandom } from "../../src/random.ts";
import { parseFormula } from "../../src/syntax/parse.ts";

/** Random traces of unequal lengths over p0, p1, ... Every other one satisfies the formula; the rest break one conjunct. */
export function planted(text: string, { propositions = 6, traces = 300, noise = 0, seed = 1 } = {}): Dataset {
  const random = seededRandom(seed);
  const conjuncts = operandsOf("&", parseFormula(text));
  const names = Array.from({ length: propositions }, (_, i) => `p${i}`);
  const draw = (i: number): Trace => {
    for (;;) {
      const length = 8 + randomBelow(random, 30);
      const timeline = () => {
        let holds = random() < 0.5;
        return spansWhere(length, () => {
          holds = random() < 0.15 ? !holds : holds;
          return holds;
        });
      };
      const state = new Map(names.map((name) => [name, [{ args: [], spans: timeline() }]]));
      const trace = {
        name: `t${i}`,
        length,
        universe: NO_OBJECTS,
        relations: { state, goal: new Map(), action: new Map() },
      };
      const positive = i % 2 === 0;
      const broken = positive ? -1 : (i >> 1) % conjuncts.length;
      if (conjuncts.every((part, k) => satisfies(part, trace) === (k !== broken)))
        return { ...trace, score: positive === random() >= noise ? 1 : -1 };
    }
  };
  const part = () => Array.from({ length: traces }, (_, i) => draw(i));
  const vocabulary = {
    kind: "propositions" as const,
    predicates: new Map(names.map((name) => [name, []])),
    types: new Map(),
    constants: new Map(),
    actions: new Map(),
    signals: new Map(),
    namedPredicates: new Map(),
  };
  return { vocabulary, train: part(), test: part(), warnings: [] };
}
