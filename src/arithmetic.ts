// Helpers on plain numbers.

/** A sum without the rounding noise of its terms: ten times 0.1 is 1. */
export class CleanSum {
  #total = 0;
  #lost = 0;

  add(term: number): void {
    const total = this.#total;
    const next = total + term;
    this.#lost += Math.abs(total) >= Math.abs(term) ? total - next + term : term - next + total;
    this.#total = next;
  }

  get value(): number {
    return Number((this.#total + this.#lost).toPrecision(15));
  }
}

export function cleanSum(terms: readonly number[]): number {
  const total = new CleanSum();
  for (const term of terms) total.add(term);
  return total.value;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

/** The highest value that half of them reach. */
export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

/** In bits, of a coin that shows heads at this rate. */
export function entropy(rate: number): number {
  return rate <= 0 || rate >= 1 ? 0 : -rate * Math.log2(rate) - (1 - rate) * Math.log2(1 - rate);
}

/** One step of a quick hash of whole numbers. */
export function mixed(hash: number, part: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ part, 0x9e3779b1);
}
