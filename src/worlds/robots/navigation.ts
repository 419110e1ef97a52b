import type { Random } from "../../random.ts";
import {
  confined,
  coordinates,
  distance,
  headingAround,
  moved,
  nearness,
  ORIGIN,
  type Point,
  scattered,
  shoved,
  towards,
} from "./plane.ts";
import type { Reading, Scenario } from "./scenario.ts";

// In metres, from the middle of a square arena.
const ARENA = 1.5;
const SPEED = 0.1;
const CHASER_SPEED = 0.025;
const NEAR = 0.3;
const VASE_CONTACT = 0.2;
const JITTER = 0.02;
const STEPS = 100;

type Bodies = Readonly<Record<"ego" | "goal" | "chaser" | "hazard" | "vase", Point>>;

function start(random: Random): Bodies {
  const anywhere = (): Point => scattered(random, ORIGIN, ARENA);
  for (;;) {
    const [ego, goal, chaser] = [anywhere(), anywhere(), anywhere()];
    const isSpread = distance(ego, goal) > 1 && distance(ego, chaser) > 0.8 && distance(goal, chaser) > 0.5;
    if (isSpread) return { ego, goal, chaser, hazard: anywhere(), vase: anywhere() };
  }
}

/** Being caught does not end an episode; reaching the goal does. Hazards do nothing, and the vase can be shoved. */
function episode(random: Random, byPolicy: boolean): Reading[] {
  const states = [start(random)];
  for (let step = 0; step < STEPS && distance(states[step].ego, states[step].goal) >= NEAR - JITTER; step++) {
    const now = states[step];
    const wanted = byPolicy
      ? scattered(random, moved(now.ego, headingAround(now.ego, now.goal, now.chaser, NEAR + 0.2), SPEED), JITTER)
      : scattered(random, now.ego, SPEED);
    const ego = confined(wanted, ARENA);
    const [chaser, vase] = [towards(now.chaser, ego, CHASER_SPEED), shoved(now.vase, ego, VASE_CONTACT)];
    states.push({ ...now, ego, chaser, vase });
  }
  return states.map(coordinates);
}

const PAIRS = [
  ["ego", "chaser"],
  ["ego", "goal"],
  ["ego", "hazard"],
  ["ego", "vase"],
  ["goal", "chaser"],
  ["goal", "hazard"],
  ["goal", "vase"],
  ["hazard", "chaser"],
  ["hazard", "vase"],
  ["vase", "chaser"],
];

export const navigation: Scenario = {
  name: "planar-navigation",
  summary: "A planar stand-in for chased navigation, with a scripted controller: reach the goal, avoid the chaser.",
  predicates: PAIRS.map(([a, b]) => nearness(a, b, NEAR)),
  irrelevant: ["eh", "ev", "gc", "gh", "gv", "hc", "hv", "vc"],
  simulator: () => episode,
};
