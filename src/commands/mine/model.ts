import type { Dataset } from "../../logic/dataset.ts";
import { junction } from "../../logic/formula.ts";
import type { Trace } from "../../logic/trace.ts";
import { entryOf } from "../../result/entry.ts";
import { type Entry, FORMAT_VERSION, type Result } from "../../result/result.ts";
import { summarise } from "../../result/summary.ts";
import type { Listed, Listing } from "./listing.ts";
import type { MineOptions } from "./options.ts";

/** The properties that the model's formula joins. */
export function pickedFrom({ listed, soughtControl }: Listing, { pick }: MineOptions): readonly Listed[] {
  return pick === "all" || !soughtControl ? listed : listed.filter(({ kind }) => kind === "control");
}

function allPositive({ sides: _, train, test, ...rest }: Dataset): Dataset {
  const positive = (trace: Trace): Trace => ({ ...trace, score: 1 });
  return { ...rest, train: train.map(positive), test: test?.map(positive) };
}

/** Its front holds the listed properties in their order, and then the conjunction of the picked ones. */
export function modelOf(dataset: Dataset, listing: Listing, options: MineOptions): Result {
  const scored = listing.hasPositive ? dataset : allPositive(dataset);
  const entryFor = (parts: readonly Listed[]): Entry => {
    const [train, test] = [dataset.train, dataset.test ?? []].map((traces) =>
      traces.map((trace) => parts.every(({ holdsOn }) => holdsOn(trace))),
    );
    const formulas = parts.map(({ formula }) => formula);
    return entryOf(junction("&", formulas), scored, { train, test });
  };
  const picked = pickedFrom(listing, options);
  const best = entryFor(picked);
  return {
    version: FORMAT_VERSION,
    engine: "mine",
    stop: "exhausted",
    optimal: false,
    floor: 0,
    conflicts: [],
    best,
    front: [...listing.listed.map((each) => entryFor([each])), ...(picked.length === 1 ? [] : [best])],
    classifier: "formulas",
    data: summarise(scored),
    warnings: listing.warnings,
  };
}
