import { cached } from "../cached.ts";
import type { Vocabulary } from "../logic/dataset.ts";
import { type Formula, type Quantifier, quantified } from "../logic/formula.ts";
import { variableNames } from "../task/variables.ts";

/** Quantifiers from the outermost in; `variable` is an index into a cell's types. */
export type Prefix = readonly { readonly quantifier: Quantifier; readonly variable: number }[];

/** Every way to give `count` variables a type, up to their order. */
export function typeMultisets(types: readonly string[], count: number): string[][] {
  if (count === 0) return [[]];
  return types.flatMap((type, i) => typeMultisets(types.slice(i), count - 1).map((rest) => [type, ...rest]));
}

/** How many of those there are. */
export function typeMultisetCount(types: number, count: number): number {
  return count === 0 ? 1 : (typeMultisetCount(types, count - 1) * (types + count - 1)) / count;
}

/** The multisets for each count from 0 to `most`. */
export function typeMultisetsUpTo(types: readonly string[], most: number): string[][] {
  return Array.from({ length: most + 1 }, (_, count) => typeMultisets(types, count)).flat();
}

function allPrefixes(variables: readonly number[]): Prefix[] {
  if (variables.length === 0) return [[]];
  return variables.flatMap((variable) =>
    (["exists", "forall"] as const).flatMap((quantifier) =>
      allPrefixes(variables.filter((other) => other !== variable)).map((rest) => [{ quantifier, variable }, ...rest]),
    ),
  );
}

/** The prefix cut into runs of one quantifier. */
export function blocksOf(prefix: Prefix): { quantifier: Quantifier; variables: number[] }[] {
  const blocks: { quantifier: Quantifier; variables: number[] }[] = [];
  for (const { quantifier, variable } of prefix) {
    if (blocks.at(-1)?.quantifier !== quantifier) blocks.push({ quantifier, variables: [] });
    blocks[blocks.length - 1].variables.push(variable);
  }
  return blocks;
}

/** The first prefix of each meaning, where equal neighbours commute and variables of one name can swap places. */
function distinctPrefixes(names: readonly string[]): Prefix[] {
  const distinct = new Map<string, Prefix>();
  for (const prefix of allPrefixes([...names.keys()])) {
    const key = JSON.stringify(
      blocksOf(prefix).map(({ quantifier, variables }) => [quantifier, variables.map((i) => names[i]).sort()]),
    );
    if (!distinct.has(key)) distinct.set(key, prefix);
  }
  return [...distinct.values()];
}

const prefixLists = new Map<string, readonly Prefix[]>();

/** The prefixes that differ in meaning. Variables of one type can swap places, because the bodies come in both orders. */
export function listPrefixes(types: readonly string[]): readonly Prefix[] {
  const pattern = types.map((type) => `${types.indexOf(type)}`);
  return cached(prefixLists, `${pattern}`, () => distinctPrefixes(pattern));
}

/** In how many ways variables of one type can change places. */
export function symmetryOf(types: readonly string[]): number {
  return types.reduce((ways, type, i) => ways * types.slice(i).filter((other) => other === type).length, 1);
}

/** The prefixes that `listPrefixes` leaves out because variables can swap places. */
export function mirroredPrefixes(types: readonly string[]): Prefix[] {
  const listed = new Set(listPrefixes(types).map((prefix) => JSON.stringify(prefix)));
  return listPrefixes(types.map((_, i) => `${i}`)).filter((prefix) => !listed.has(JSON.stringify(prefix)));
}

export function withPrefix(vocabulary: Vocabulary, types: readonly string[], prefix: Prefix, body: Formula): Formula {
  const names = variableNames(vocabulary);
  return prefix.reduceRight(
    (inner, { quantifier, variable }) => quantified(quantifier, names[variable], types[variable], inner),
    body,
  );
}
