import { type ClauseSink, isTrue, type Model } from "../../sat/wcnf.ts";

/** Encodings make variable 1 true, so that constants are literals like any other. */
export const YES = 1;
export const NO = -YES;

/** A choice of exactly one of some options. */
export interface Blank {
  /** For each option, the literal that says it is chosen. */
  readonly is: readonly number[];
  /** For each option and one past the last, the literal that says it or a later one is chosen. */
  readonly from: readonly number[];
}

export function newBlank<Option>(
  sink: ClauseSink,
  options: readonly Option[],
  isOpen: (option: Option) => boolean = () => true,
): Blank {
  const open = options.map(isOpen);
  const first = open.indexOf(true);
  if (first < 0) sink.add([NO]);
  const is = options.map(() => NO);
  const from = [...is, NO];
  for (let k = options.length - 1; k >= 0; k--) {
    const later = from[k + 1];
    from[k] = !open[k] ? later : k === first ? YES : sink.newVariable();
    if (!open[k]) continue;
    sink.add([-later, from[k]]);
    is[k] = allOf(sink, [from[k], -later]);
  }
  return { is, from };
}

export function chosenIn(model: Model, { is }: Blank): number {
  return is.findIndex((literal) => isTrue(model, literal));
}

/** A literal that is true exactly if one of the given ones is. */
export function anyOf(sink: ClauseSink, literals: readonly number[]): number {
  const open = [...new Set(literals)].filter((literal) => literal !== NO);
  if (open.includes(YES)) return YES;
  if (open.length <= 1) return open[0] ?? NO;
  const some = sink.newVariable();
  for (const literal of open) sink.add([-literal, some]);
  sink.add([-some, ...open]);
  return some;
}

export function allOf(sink: ClauseSink, literals: readonly number[]): number {
  return -anyOf(
    sink,
    literals.map((literal) => -literal),
  );
}

/** A literal that says the blank holds one of the wanted options. Those or the others define it, whichever are fewer. */
export function isAmong(sink: ClauseSink, { is }: Blank, isWanted: (option: number) => boolean): number {
  const [wanted, others]: number[][] = [[], []];
  for (const [option, chosen] of is.entries()) if (chosen !== NO) (isWanted(option) ? wanted : others).push(chosen);
  return wanted.length <= others.length ? anyOf(sink, wanted) : -anyOf(sink, others);
}
