// Comparisons of two numbers of an object, such as `gap(c) > 0.3*speed(c) + 1`. The offset is an ordinary threshold on
// `gap(c) - 0.3*speed(c)`, so only the slope needs a search of its own.
import type { Formula } from "../../logic/formula.ts";
import { DIRECTIONS } from "../../logic/threshold.ts";
import { spreadOf } from "../../thresholds/cuts.ts";
import { roundStep, tidyNumber } from "../../thresholds/round-numbers.ts";
import { SLOPES } from "../../tuning.ts";
import { readSource } from "./leaves.ts";
import { type Move, swap } from "./moves.ts";
import type { Setup } from "./setup.ts";
import { type Bound, type Source, thresholdsIn } from "./shapes.ts";
import { eachTrace } from "./views.ts";

/** Each pair with one of `own`, at a few slopes about the ratio of their spreads. The slope's size is at most 1. */
export function slopedSources(setup: Setup, ranked: readonly Source[], own: readonly Source[]): Source[] {
  const numbers = ranked.filter(({ isPredicate }) => !isPredicate).slice(0, SLOPES.mostNumbers);
  const buffer = new Float64Array(setup.steps);
  const spreads = numbers.map((source) =>
    spreadOf(eachTrace(setup, buffer, (trace, part) => readSource(source, 1, trace, part))),
  );
  return numbers.flatMap((first, i) =>
    numbers.slice(0, i).flatMap((second, j) => {
      if (!own.includes(first) && !own.includes(second)) return [];
      const sizes = new Set(SLOPES.first.map((share) => roundStep((share * spreads[i]) / spreads[j])));
      return [...sizes].flatMap((size) =>
        DIRECTIONS.map((sign) =>
          size <= 1
            ? { ...first, less: { slope: sign * size, of: second } }
            : { ...second, less: { slope: tidyNumber(sign / size), of: first } },
        ),
      );
    }),
  );
}

/** For one comparison of the formula, rays of ever larger changes to its slope by round steps, and none at all. */
export function tiltings(formula: Formula, index: number): Move[][] {
  const bound: Bound | undefined = thresholdsIn(formula)[index];
  if (!bound?.less) return [];
  const { less, ...alone } = bound;
  const rays = DIRECTIONS.map((way) => {
    const steps = SLOPES.steps.map((share) => roundStep(share * Math.abs(less.slope)));
    const slopes = steps.map((step) => tidyNumber(way * step * Math.floor((way * less.slope) / step + 1 + 1e-6)));
    const others = [...new Set(slopes)].filter((slope) => slope !== 0).sort((a, b) => way * (a - b));
    return others.map((slope) => swap(formula, bound, { ...bound, less: { ...less, slope } } as Bound));
  });
  return [...rays, [swap(formula, bound, alone)]];
}
