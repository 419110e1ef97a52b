// Traces of a varying number of cars, and plans of a numeric domain, labelled by a planted rule.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { StateTrace } from "../src/data/memory/input.ts";
import { makeDataset } from "../src/data/memory/make.ts";
import type { Dataset } from "../src/logic/dataset.ts";
import type { Trace } from "../src/logic/trace.ts";
import { parseDomain } from "../src/pddl/read/domain.ts";
import { parseProblem } from "../src/pddl/read/problem.ts";
import { Simulator } from "../src/pddl/replay/simulator.ts";
import { anyOf, type Random, randomBelow, seededRandom } from "../src/random.ts";
import { withPlanted } from "./planted-rules.ts";

const between = (random: Random, low: number, high: number): number => low + randomBelow(random, high - low + 1);

/** It wanders about `mean`, with a standard deviation of `spread`. */
function wander(random: Random, length: number, mean: number, spread: number): number[] {
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  let level = normal();
  return Array.from({ length }, () => {
    level = 0.9 * level + 0.436 * normal();
    return Math.round(100 * (mean + spread * level)) / 100;
  });
}

const SIGNALS = { speed: [4, 2], gap: [5, 1.5], heat: [60, 10], tilt: [0, 1] } as const;

export interface Traffic {
  readonly steps: number;
  /** Of each class in each part. */
  readonly traces: number;
  readonly comeAndGo: boolean;
  readonly seed: number;
}

function carsTrace(random: Random, cars: number, { steps, comeAndGo }: Traffic): StateTrace {
  const stays = Array.from({ length: cars }, (_, car) => {
    const [from, to] =
      comeAndGo && car > 0 ? [between(random, 0, steps / 3), between(random, steps / 2, steps)] : [0, steps];
    return { name: `car${car + 1}`, from, to };
  });
  const column = <Value>(valuesOf: () => Value[]): Record<string, (Value | null)[]> =>
    Object.fromEntries(
      stays.map(({ name, from, to }) => [name, valuesOf().map((value, i) => (i >= from && i < to ? value : null))]),
    );
  const numbers = Object.entries(SIGNALS).map(([name, [mean, spread]]) => [
    name,
    column(() => wander(random, steps, mean, spread)),
  ]);
  const lane = column(() =>
    wander(random, steps, 0, 1).map((side) => (side > 0.4 ? "left" : side < -0.4 ? "right" : "middle")),
  );
  return {
    objects: { car: stays.map(({ name }) => name) },
    signals: { rain: wander(random, steps, 0, 1) },
    fluents: { ...Object.fromEntries(numbers), lane },
  };
}

/** With as many traces of one class as of the other in each part, and at most `most`. */
export function evened(data: Dataset, most: number): Dataset {
  const even = (traces: readonly Trace[]): Trace[] => {
    const sides = [1, -1].map((side) => traces.filter(({ score }) => score === side));
    return sides.flatMap((side) => side.slice(0, Math.min(most, ...sides.map(({ length }) => length))));
  };
  return { ...data, train: even(data.train), test: even(data.test ?? []) };
}

/** With 2 to 6 cars in training, and 2 to 9 in test. Each class is as large as the rarer one allows. */
export async function plantedTraffic(rule: string, traffic: Traffic): Promise<Dataset> {
  const random = seededRandom(traffic.seed);
  const part = (mostCars: number): StateTrace[] =>
    Array.from({ length: 5 * traffic.traces }, () => carsTrace(random, between(random, 2, mostCars), traffic));
  return evened(withPlanted(await makeDataset({ train: part(6), test: part(9) }), rule), traffic.traces);
}

/** A problem of the numeric Zenotravel domain, with numbers in the ranges of the 2002 competition's. */
export function zenotravelProblem(random: Random, aircraft: number): string {
  const names = (stem: string, count: number): string[] => Array.from({ length: count }, (_, i) => `${stem}${i + 1}`);
  const [planes, people, cities] = [names("plane", aircraft), names("person", aircraft + 2), names("city", 4)];
  const ofPlanes = planes.map((plane) => {
    const capacity = between(random, 5000, 9000);
    const slow = between(random, 1, 2);
    const values = {
      capacity,
      fuel: between(random, 3000, capacity),
      "slow-burn": slow,
      "fast-burn": 2 * slow + 1,
      onboard: 0,
      "zoom-limit": between(random, 1, 4),
    };
    return Object.entries(values).map(([name, value]) => `(= (${name} ${plane}) ${value})`);
  });
  const distances = cities.flatMap((a) =>
    cities.map((b) => `(= (distance ${a} ${b}) ${a === b ? 0 : between(random, 500, 1000)})`),
  );
  const places = [...planes, ...people].map((each) => `(at ${each} ${anyOf(random, cities)})`);
  return `(define (problem random) (:domain zeno-travel)
    (:objects ${planes.join(" ")} - aircraft ${people.join(" ")} - person ${cities.join(" ")} - city)
    (:init ${[...places, ...ofPlanes.flat(), ...distances].join(" ")} (= (total-fuel-used) 0))
    (:goal (and)))`;
}

/** Writes a problem with random walks through it. Each step picks an action first, and then its objects. */
export function writeWalks(
  folder: string,
  domainText: string,
  problemText: string,
  walks: number,
  steps: number,
  random: Random,
): void {
  const problem = parseProblem(problemText, parseDomain(domainText, "domain.pddl"), "problem.pddl");
  const objects = [...problem.objects.keys()];
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}.pddl`, problemText);
  for (let walk = 0; walk < walks; walk++) {
    const simulator = new Simulator(problem);
    const lines = Array.from({ length: steps }, () => {
      const moves = simulator.moves();
      const action = anyOf(random, [...new Set(moves.map(({ actions }) => actions))]);
      const move = anyOf(
        random,
        moves.filter(({ actions }) => actions === action),
      );
      simulator.take(move);
      return `(${[action[0].name, ...move.objects.map((object) => objects[object])].join(" ")})`;
    });
    writeFileSync(join(folder, `walk${walk}.plan`), lines.join("\n"));
  }
}
