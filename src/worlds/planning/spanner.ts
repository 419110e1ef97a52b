import { randomBelow } from "../../random.ts";
import { type Dice, numbered, type PlanningDomain, type Problem, type Tuple } from "./domain.ts";

const WORKER = "worker1";
const GATE = "gate";

interface Spanner {
  readonly name: string;
  readonly place: string;
}

interface Path {
  /** From the start to the gate. */
  readonly places: readonly string[];
  /** In the order in which the worker meets them. */
  readonly spanners: readonly Spanner[];
  readonly nuts: readonly string[];
}

/** There are always more spanners than nuts; otherwise two agents would act alike. */
function layout(size: number, { random, between }: Dice): Path {
  const stops = numbered("stop", between(2, size + 1));
  const spanners = Array.from({ length: size + between(1, size) }, () => randomBelow(random, stops.length))
    .sort((a, b) => a - b)
    .map((stop, index) => ({ name: `spanner${index + 1}`, place: stops[stop] }));
  return { places: ["shed", ...stops, GATE], spanners, nuts: numbered("nut", size) };
}

function problem({ places, spanners, nuts }: Path): Problem {
  return {
    objects: { worker: [WORKER], spanner: spanners.map(({ name }) => name), nut: nuts, place: places },
    init: [
      ["at", WORKER, places[0]],
      ...places.slice(1).map((place, index) => ["path", places[index], place]),
      ...spanners.map(({ name, place }) => ["at", name, place]),
      ...spanners.map(({ name }) => ["intact", name]),
      ...nuts.map((nut) => ["at", nut, GATE]),
      ...nuts.map((nut) => ["loose", nut]),
    ],
    goal: nuts.map((nut) => ["tightened", nut]),
  };
}

/** Walks to the gate, takes the given spanners on the way, and tightens as many nuts as they allow. */
function walkWith({ places, nuts }: Path, taken: readonly Spanner[]): Tuple[] {
  const walk = places
    .slice(1)
    .flatMap((here, index) => [
      ["advance", WORKER, places[index], here],
      ...taken.filter(({ place }) => place === here).map(({ name }) => ["take", WORKER, name, here]),
    ]);
  return [
    ...walk,
    ...nuts.slice(0, taken.length).map((nut, index) => ["tighten", WORKER, taken[index].name, nut, GATE]),
  ];
}

export const spanner: PlanningDomain<Path> = {
  name: "spanner",
  layout,
  problem,
  agents: {
    all: (path) => walkWith(path, path.spanners),
    last: (path) => walkWith(path, path.spanners.slice(-path.nuts.length)),
    stuck: (path) => walkWith(path, path.spanners.slice(0, path.nuts.length - 1)),
  },
};
