/** Numbers sequences of integers in the order of their first appearance. */
export class SequenceNumbers<Sequence extends ArrayLike<number>> {
  readonly sequences: Sequence[] = [];
  readonly #tags: number[] = [];
  readonly #byHash = new Map<number, number>();

  /** Sequences are the same only if their tags are too. */
  numberOf(sequence: Sequence, tag = 0): number {
    let hash = tag;
    for (let i = 0; i < sequence.length; i++) hash = Math.imul(hash ^ sequence[i], 0x9e3779b1) + (hash >>> 15) + 1;
    for (hash &= 0x3fffffff; ; hash++) {
      const known = this.#byHash.get(hash);
      if (known === undefined) break;
      if (this.#tags[known] === tag && areEqual(this.sequences[known], sequence)) return known;
    }
    this.#byHash.set(hash, this.sequences.length);
    this.#tags.push(tag);
    return this.sequences.push(sequence) - 1;
  }
}

function areEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let same = a.length === b.length;
  for (let i = 0; same && i < a.length; i++) same = a[i] === b[i];
  return same;
}
