import { satisfies } from "../../logic/evaluate.ts";
import type { Formula } from "../../logic/formula.ts";
import { PROPERTIES } from "../../logic/operators.ts";
import { assignmentsIn } from "../../logic/trace.ts";
import type { Model, WeightedSink } from "../../sat/wcnf.ts";
import { withPrefix } from "../../space/prefixes.ts";
import type { Example, Task } from "../../task/task.ts";
import { MAXSAT } from "../../tuning.ts";
import { spendOrStop, type WorkMeter } from "../../work-meter.ts";
import { chosenIn } from "./blank.ts";
import { type BlindSpot, leaveNothing } from "./blind-spots.ts";
import { type CellData, cellData } from "./cell-data.ts";
import { type Chain, type ChainNode, fillingsOf, heightOf, leavesOf, longestRunFor, parseChain } from "./chain.ts";
import { Encoding } from "./encoding.ts";
import type { ExampleWords, WordReader } from "./word-reader.ts";
import type { Sight } from "./words.ts";

/** Several units use the same blind spots. Each pays a part, whichever of them came first. */
const WORK = { entry: 0.15, verdictPart: 0.02, evaluatedNode: 0.03, sharedPart: 0.2 };

/** The search for the best way to fill one of some chains, over variables of given types. */
export class ChainProblem {
  readonly examples: readonly Example[];
  readonly meter: WorkMeter;
  readonly memoryBytes: number;
  readonly #task: Task;
  readonly #types: readonly string[];
  readonly #roots: readonly ChainNode[];
  readonly #cell: CellData;
  readonly #reader: WordReader;
  readonly #sight: Sight;
  readonly #read = new Set<Example>();

  constructor(task: Task, types: readonly string[], chains: readonly Chain[], meter: WorkMeter, memoryBytes: number) {
    this.meter = meter;
    this.memoryBytes = memoryBytes;
    this.#task = task;
    this.#types = types;
    this.#roots = chains.map((chain) => parseChain(chain));
    this.#cell = cellData(task, types, memoryBytes);
    this.#reader = this.#cell.reader;
    this.examples = this.#reader.examples;
    const unaries = this.#reader.choices.connectives[1].map(({ operator }) => operator);
    const past = this.#reader.choices.hasLoops
      ? task.language.operators.filter((each) => PROPERTIES[each].looks === "behind")
      : [];
    this.#sight = {
      longestRun: Math.max(...this.#roots.map((root) => longestRunFor(root, unaries))),
      past,
      isFlat: this.#roots.every((root) => heightOf(root) <= 1),
      // The root is read only at position 0, so it need not repeat.
      depth: past.length > 0 ? Math.max(0, ...this.#roots.flatMap(({ operands }) => operands.map(heightOf))) : 0,
    };
  }

  encode(sink: WeightedSink): Encoding {
    return new Encoding(sink, this.#roots, this.#reader.choices);
  }

  /** Undefined if they leave no formula that costs less than `bound`. */
  blindSpots(bound: number): readonly BlindSpot[] | undefined {
    const { choices } = this.#reader;
    const [{ chain }] = this.#roots;
    const worth = MAXSAT.blindSpotWork * Math.sqrt(fillingsOf(chain, choices.atoms.length, choices.connectives));
    const { spots, work } = this.#cell.blindSpots({
      bound,
      leaves: leavesOf(chain),
      longestRun: this.#sight.longestRun,
      work: Math.min(worth, MAXSAT.mostBlindSpotWork, this.meter.limit),
    });
    spendOrStop(this.meter, WORK.sharedPart * work);
    return leaveNothing(spots, choices) ? undefined : spots;
  }

  read(example: Example): ExampleWords {
    if (!this.#read.has(example)) spendOrStop(this.meter, WORK.entry * this.#reader.entriesOf(example));
    this.#read.add(example);
    const parts = this.#reader.choices.prefixes.length * assignmentsIn(example.trace, this.#types);
    spendOrStop(this.meter, WORK.verdictPart * parts);
    return this.#reader.read(example, this.#sight, this.memoryBytes);
  }

  decode({ syntax }: Encoding, model: Model): Formula {
    const prefix = syntax.choices.prefixes[chosenIn(model, syntax.prefix)];
    return withPrefix(this.#task.vocabulary, this.#types, prefix, syntax.body(model));
  }

  /** The examples that the formula gets wrong and their weight. It stops looking once that reaches `bound`. */
  errorsOf(formula: Formula, bound: number): { errors: Example[]; cost: number } {
    const errors: Example[] = [];
    let cost = 0;
    for (const example of this.examples) {
      if (cost >= bound) break;
      const { trace } = example;
      const steps = 5 + assignmentsIn(trace, this.#types) + (trace.signals ? trace.length / 5 : 0);
      spendOrStop(this.meter, WORK.evaluatedNode * this.#roots[0].chain.length * steps);
      if (satisfies(formula, trace) === example.weight > 0) continue;
      errors.push(example);
      cost += Math.abs(example.weight);
    }
    return { errors, cost };
  }
}
