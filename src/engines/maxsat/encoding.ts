// The families of constraints, under the paper's names:
//   syntactic constraints (syntax.ts)       the blanks are filled with a well-formed formula
//   semantic constraints (semantics.ts)     its value at each position follows from those of its operands
//   quantifiers (quantifiers.ts)            a trace's verdict follows from the values under all assignments
//   soft clauses (here)                     one for each trace, weighted by its score
//   syntactic redundancies prevention and variable visibility enforcement (redundancy.ts)
// The built-in solver also gets clauses that the paper does not have (blind-spots.ts).

import { cached } from "../../cached.ts";
import { isTrue, type Model, type WeightedSink } from "../../sat/wcnf.ts";
import type { Example } from "../../task/task.ts";
import { chosenIn, YES } from "./blank.ts";
import type { ChainNode } from "./chain.ts";
import { Claims, refutingRows } from "./quantifiers.ts";
import { enforceVariableVisibility, preventRedundancies } from "./redundancy.ts";
import { Semantics } from "./semantics.ts";
import { type Choices, Syntax } from "./syntax.ts";
import type { ExampleWords } from "./word-reader.ts";
import type { Word } from "./words.ts";

/** An example that is in the instance, in full or in part. */
interface Joined {
  /** Its soft clause says that this is false. */
  readonly wrong: number;
  readonly claims: Claims;
  /** For each prefix, the claim that it must meet. */
  readonly demands: number[];
}

/** The MaxSAT instance of some chains. Examples join it whole, or part by part as candidates get them wrong. */
export class Encoding {
  readonly syntax: Syntax;
  readonly #sink: WeightedSink;
  readonly #semantics: Semantics;
  readonly #examples = new Map<Example, Joined>();

  constructor(sink: WeightedSink, chains: readonly ChainNode[], choices: Choices) {
    this.#sink = sink;
    this.syntax = new Syntax(sink, chains, choices);
    this.#semantics = new Semantics(sink, this.syntax);
    preventRedundancies(sink, this.syntax);
    enforceVariableVisibility(sink, this.syntax);
  }

  addWhole(example: Example, reading: ExampleWords): void {
    for (const word of reading.words) this.#semantics.add(word);
    this.#demandVerdicts(example, reading);
  }

  /** Whether the model pays for getting the example wrong. */
  admitsError(model: Model, example: Example): boolean {
    const known = this.#examples.get(example);
    return known !== undefined && isTrue(model, known.wrong);
  }

  /** Adds enough of the example that the model's formula, which gets it wrong, has to pay for that. */
  refute(model: Model, example: Example, reading: ExampleWords, holdsOn: (word: Word) => boolean): void {
    const { prefix, choices } = this.syntax;
    const tree = reading.tree(choices.prefixes[chosenIn(model, prefix)]);
    const rows = refutingRows(tree, example.weight > 0, (row) => holdsOn(reading.words[row]));
    // Otherwise the same candidate would come back for ever.
    if (!rows) throw new Error(`the words of ${example.trace.name} do not give the trace's own verdict`);
    for (const row of rows) this.#semantics.add(reading.words[row]);
    this.#demandVerdicts(example, reading);
  }

  /** The words are the dear part of an instance, so those that are there are put to use under every prefix. */
  #demandVerdicts(example: Example, reading: ExampleWords): void {
    const { wrong, claims, demands } = cached(this.#examples, example, (): Joined => {
      const wrong = this.#sink.newVariable();
      this.#sink.charge(wrong, Math.abs(example.weight));
      return { wrong, claims: new Claims(this.#sink, example.weight > 0), demands: [] };
    });
    const holds = reading.words.map((word) => this.#semantics.holdsOn(word));
    for (const [i, prefix] of this.syntax.choices.prefixes.entries()) {
      const claim = claims.of(reading.tree(prefix), (row) => holds[row]);
      if (claim !== (demands[i] ?? YES)) this.#sink.add([-this.syntax.prefix.is[i], wrong, claim]);
      demands[i] = claim;
    }
  }
}
