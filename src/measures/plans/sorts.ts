import { isSubtype, type Parameter, type Vocabulary } from "../../logic/dataset.ts";
import type { Trace, Universe } from "../../logic/trace.ts";

/** The objects that were seen in some argument places. Objects of one kind have the same types. */
export interface Sort {
  /** A bit for each kind. */
  readonly kinds: bigint;
  readonly parameters: readonly Parameter[];
}

export function overlap(a: Sort, b: Sort): boolean {
  return (a.kinds & b.kinds) !== 0n;
}

export function meet(a: Sort, b: Sort): Sort {
  return { kinds: a.kinds & b.kinds, parameters: [...a.parameters, ...b.parameters] };
}

export function sortOf(kinds: Iterable<number>, parameter: Parameter): Sort {
  return { kinds: [...kinds].reduce((all, kind) => all | (1n << BigInt(kind)), 0n), parameters: [parameter] };
}

/** Tells from the data which arguments can be one object, since an untyped domain does not say. */
export class Sorts {
  /** For each trace, the kind of each object. */
  readonly kindsOf: readonly (readonly number[])[];
  readonly #vocabulary: Vocabulary;
  readonly #typesOfKind: ReadonlySet<string>[] = [];
  readonly #kindNumbers = new Map<string, number>();
  readonly #mostObjects = new Map<string, number>();
  /** The types to quantify over, the narrowest first. */
  readonly #types: ReadonlyMap<string, Sort>;

  constructor(traces: readonly Trace[], vocabulary: Vocabulary, types: readonly string[]) {
    const known = new Map<Universe, number[]>();
    for (const { universe } of traces) if (!known.has(universe)) known.set(universe, this.#classify(universe));
    this.kindsOf = traces.map(({ universe }) => known.get(universe) as number[]);
    this.#vocabulary = vocabulary;
    const kinds = (type: string): number[] => this.#typesOfKind.flatMap((own, kind) => (own.has(type) ? kind : []));
    const depth = (type: string): number => vocabulary.types.get(type)?.length ?? 0;
    const ranked = types
      .map((type) => ({ type, kinds: kinds(type) }))
      .sort((a, b) => a.kinds.length - b.kinds.length || depth(b.type) - depth(a.type));
    this.#types = new Map(ranked.map(({ type, kinds }) => [type, sortOf(kinds, [type])]));
  }

  #classify({ names, byType }: Universe): number[] {
    const types = names.map((): string[] => []);
    for (const [type, objects] of byType) {
      this.#mostObjects.set(type, Math.max(this.mostObjects(type), objects.length));
      for (const object of objects) types[object].push(type);
    }
    return types.map((own) => {
      const key = JSON.stringify(own.sort());
      if (!this.#kindNumbers.has(key)) this.#kindNumbers.set(key, this.#typesOfKind.push(new Set(own)) - 1);
      return this.#kindNumbers.get(key) as number;
    });
  }

  /** The types to quantify over that have objects, the narrowest first. Of those with the same objects, only one. */
  distinctTypes(): [type: string, sort: Sort][] {
    const types = [...this.#types].filter(([, { kinds }]) => kinds !== 0n);
    return types.filter(([, sort], i) => types.findIndex(([, { kinds }]) => kinds === sort.kinds) === i);
  }

  mostObjects(type: string): number {
    return this.#mostObjects.get(type) ?? 0;
  }

  isOfType(trace: number, object: number, type: string): boolean {
    return this.#typesOfKind[this.kindsOf[trace][object]].has(type);
  }

  /** The types that have objects of the sort and may stand in its places, the narrowest first. */
  typesIn(sort: Sort): string[] {
    const isRelated = (a: string, b: string): boolean =>
      isSubtype(this.#vocabulary, a, b) || isSubtype(this.#vocabulary, b, a);
    const fits = (type: string): boolean =>
      sort.parameters.every((parameter) => parameter.some((accepted) => isRelated(type, accepted)));
    const types: string[] = [];
    for (const [type, own] of this.#types) if (overlap(own, sort) && fits(type)) types.push(type);
    return types;
  }

  /** A type that has all objects of the sort. A declared one goes first, as other problems may use all of it. */
  typeOf(sort: Sort): string | undefined {
    const covering = this.typesIn(sort).filter((type) => (sort.kinds & ~(this.#types.get(type) as Sort).kinds) === 0n);
    return covering.find((type) => type !== "object" && sort.parameters.flat().includes(type)) ?? covering[0];
  }

  /** The widest type above that of the sort, short of `object`. */
  topTypeOf(sort: Sort): string | undefined {
    const { types } = this.#vocabulary;
    const type = this.typeOf(sort);
    return types.get(type ?? "object")?.find((above) => types.get(above)?.length === 2) ?? type;
  }

  /** The type of the whole sort, and the narrower types in it. */
  typesWithin(sort: Sort): string[] {
    const whole = this.typeOf(sort);
    const isNarrower = (type: string): boolean => (sort.kinds & ~(this.#types.get(type) as Sort).kinds) !== 0n;
    return [...(whole === undefined ? [] : [whole]), ...this.typesIn(sort).filter(isNarrower)];
  }
}
