import type { Term } from "../../logic/formula.ts";
import { seededRandom } from "../../random.ts";
import { PLAN_TERMS } from "../../tuning.ts";
import type { Measure, TermPool } from "../pool.ts";

const KEY_PRECISION = 2 ** 32;

function squaredCorrelation(a: Float64Array, b: Float64Array): number {
  let [sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    const x = a[i] - a[0];
    const y = b[i] - b[0];
    sumA += x;
    sumB += y;
    squaresA += x * x;
    squaresB += y * y;
    products += x * y;
  }
  const variances = (a.length * squaresA - sumA ** 2) * (a.length * squaresB - sumB ** 2);
  return variances > 0 ? (a.length * products - sumA * sumB) ** 2 / variances : 0;
}

/** Keeps the simplest terms. Of those that are the same up to scale and offset it keeps one, and no constant. */
export class Collector {
  readonly capacity: number;
  /** Room for the values of the term that is offered next. */
  readonly values: Float64Array;
  #ceiling = PLAN_TERMS.mostComplexity;
  #kept = new Map<number, Measure>();
  readonly #sizes: Float64Array;
  readonly #probe: Float64Array;
  readonly #isAllowed: (term: Term) => boolean;

  /** `sizes` has the size of each trace's problem. */
  constructor(sizes: readonly number[], isAllowed: (term: Term) => boolean) {
    const traces = sizes.length;
    this.#sizes = Float64Array.from(sizes);
    const random = seededRandom(1);
    this.capacity = Math.max(1, Math.min(PLAN_TERMS.mostTerms, Math.floor(PLAN_TERMS.mostValues / traces)));
    this.values = new Float64Array(traces);
    this.#probe = Float64Array.from(this.values, random);
    this.#isAllowed = isAllowed;
  }

  /** Whether a term as complex as this could still be kept. */
  wants(complexity: number): boolean {
    return complexity < this.#ceiling;
  }

  /** Offers the term whose values are in `values`. */
  offer(ownComplexity: number, term: () => Term): void {
    const key = this.wants(ownComplexity) ? this.#key() : undefined;
    if (key === undefined) return;
    const complexity = ownComplexity + PLAN_TERMS.drift * squaredCorrelation(this.values, this.#sizes);
    if (!this.wants(complexity) || (this.#kept.get(key)?.complexity ?? Infinity) <= complexity) return;
    if (!this.#isAllowed(term())) return;
    this.#kept.set(key, { term, values: this.values.slice(), complexity });
    if (this.#kept.size >= 1.25 * this.capacity) this.#prune();
  }

  finish(): TermPool {
    this.#prune();
    return [...this.#kept.values()];
  }

  /** A random projection of the values, once they are shifted to start at 0 and scaled to go on with 1. */
  #key(): number | undefined {
    const { values } = this;
    const probe = this.#probe;
    const origin = values[0];
    let i = 1;
    while (i < values.length && Math.abs(values[i] - origin) < 1e-12) i++;
    if (i >= values.length) return undefined;
    const unit = values[i] - origin;
    let sum = 0;
    for (; i < values.length; i++) sum += probe[i] * (values[i] - origin);
    return Math.round((sum / unit) * KEY_PRECISION);
  }

  #prune(): void {
    const ranked = [...this.#kept].sort(([, a], [, b]) => a.complexity - b.complexity).slice(0, this.capacity);
    if (ranked.length === this.capacity) this.#ceiling = ranked[ranked.length - 1][1].complexity;
    this.#kept = new Map(ranked);
  }
}
