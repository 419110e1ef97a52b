// A stretch of road that a varying number of cars pass through. Each follows a car ahead that speeds up and slows down.
import { type Random, seededRandom, wholeBetween } from "../../random.ts";
import type { DataSet, GeneratedFile } from "../data-set.ts";
import { RECORDING_FILES, recordings } from "./recordings.ts";

const STEPS = 40;
const SHORTEST_STAY = 20;
/** The fewest and most cars in an episode. The test episodes are busier. */
const CARS = { train: [2, 6], test: [2, 9] } as const;
/** In metres and seconds. A driver wants the standing gap plus the distance covered in the headway. */
const STANDING_GAP = 2;
const HEADWAYS = { calm: [1.1, 1.8], tailgating: [0.2, 0.45] } as const;
const SPEEDS = { jam: [0, 5], free: [18, 32] } as const;
/** A tailgater closes in for so many steps, the first time that it goes so fast. */
const SPELL = { steps: 3, speed: 16 };
const LANES = ["left", "middle", "right"];

const between = (random: Random, [low, high]: readonly [number, number]): number => low + random() * (high - low);

/** The cells of one car at each step, or nothing while it is elsewhere. Jams bring every driver close to the car ahead. */
function drive(random: Random, tailgates: boolean): (string | undefined)[] {
  const arrival = random() < 0.5 ? 0 : wholeBetween(random, 1, STEPS - SHORTEST_STAY);
  const departure = random() < 0.5 ? STEPS : wholeBetween(random, arrival + SHORTEST_STAY, STEPS);
  let isJammed = random() < 0.5;
  let wanted = between(random, isJammed ? SPEEDS.jam : SPEEDS.free);
  let speed = wanted;
  const usual = between(random, HEADWAYS.calm);
  let closeSteps = tailgates ? SPELL.steps : 0;
  let lane = wholeBetween(random, 0, 2);
  return Array.from({ length: STEPS }, (_, step) => {
    if (step < arrival || step >= departure) return undefined;
    if ((step - arrival) % 10 === 9) {
      isJammed = !isJammed;
      wanted = between(random, isJammed ? SPEEDS.jam : SPEEDS.free);
    }
    if (random() < 0.05) lane = lane === 1 ? 2 * Math.round(random()) : 1;
    speed = Math.max(0, speed + 0.35 * (wanted - speed) + between(random, [-0.5, 0.5]));
    const headway = speed > SPELL.speed && closeSteps-- > 0 ? between(random, HEADWAYS.tailgating) : usual;
    const gap = (STANDING_GAP + headway * speed) * between(random, [0.85, 1.15]);
    return `${speed.toFixed(1)},${gap.toFixed(1)},${LANES[lane]}`;
  });
}

function episode(random: Random, name: string, label: string, cars: readonly [number, number]): string {
  const count = wholeBetween(random, ...cars);
  const tailgater = label === "calm" ? -1 : wholeBetween(random, 0, count - 1);
  const drives = Array.from({ length: count }, (_, car) => drive(random, car === tailgater));
  const rowsAt = (step: number): string[] =>
    drives.flatMap((cells, car) => (cells[step] ? `${name},${label},${step},car${car + 1},${cells[step]}\n` : []));
  return Array.from({ length: STEPS }, (_, step) => rowsAt(step).join("")).join("");
}

/** In a reckless episode one driver tailgates for a moment. */
export const highway: DataSet = {
  options: ["traces"],
  entries: RECORDING_FILES,
  labels: ["calm", "reckless"],
  files(seed, { traces = 100 }): Iterable<GeneratedFile> {
    const random = seededRandom(seed);
    return recordings(traces, (number, part) => ({
      columns: ["car", "speed", "gap", "lane"],
      rows: highway.labels.map((label) => episode(random, `${label}${number}`, label, CARS[part])).join(""),
    }));
  },
};
