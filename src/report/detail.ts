/** How much of a result is printed. */
export interface Detail {
  readonly front: boolean;
  readonly matrices: boolean;
  /** Its terms and points. */
  readonly scorecard: boolean;
  /** The English of a scorecard's terms, and that of a pick's rules. */
  readonly termEnglish: boolean;
  readonly ruleEnglish: boolean;
  /** What a proof covers, and the names of identical traces. */
  readonly smallPrint: boolean;
  readonly mostRules: number;
  /** For one formula, term or sentence of English. */
  readonly mostLines: number;
}

export const FULL: Detail = {
  front: true,
  matrices: true,
  scorecard: true,
  termEnglish: true,
  ruleEnglish: true,
  smallPrint: true,
  mostRules: Infinity,
  mostLines: Infinity,
};

const CUTS: readonly Partial<Detail>[] = [
  { matrices: false },
  { termEnglish: false },
  { front: false },
  { smallPrint: false },
  { mostRules: 8 },
  { ruleEnglish: false },
  { mostRules: 4, mostLines: 3 },
  { mostRules: 2, mostLines: 1 },
];

/** Says what `--full` would add; empty if nothing. */
export function omissionText({ front, scorecard, termEnglish, ...rest }: Detail): string {
  const isRestWhole = Object.entries(rest).every(([name, value]) => value === FULL[name as keyof Detail]);
  const omitted = [
    !front && "the whole front",
    scorecard ? !termEnglish && "the scorecard's terms in English" : "the scorecard",
    !isRestWhole && "all that is shortened here",
  ].filter((each) => each !== false);
  return omitted.length > 0 ? `--full prints ${omitted.join(", ").replace(/, (?!.*, )/, " and ")}.` : "";
}

/** Makes the cuts in order until the text fits, then takes back those for which there is room after all. */
export function mostThatFits(start: Detail, fits: (detail: Detail) => boolean): Detail {
  const after = (cuts: typeof CUTS): Detail => Object.assign({}, start, ...cuts);
  let made: typeof CUTS = [];
  while (made.length < CUTS.length && !fits(after(made))) made = CUTS.slice(0, made.length + 1);
  for (const cut of made.toReversed()) {
    const fewer = made.filter((other) => other !== cut);
    if (fits(after(fewer))) made = fewer;
  }
  return after(made);
}
