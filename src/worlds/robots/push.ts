import type { Random } from "../../random.ts";
import {
  bearing,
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
  turn,
} from "./plane.ts";
import type { Reading, Scenario } from "./scenario.ts";

// In metres, from the middle of a square table.
const TABLE = 0.25;
const SPEED = 0.03;
const CONTACT = 0.05;
const NEAR = 0.06;
const JITTER = 0.002;
const STEPS = 50;

type Bodies = Readonly<Record<"gripper" | "block" | "target" | "obstacle", Point>>;

/** The obstacle stands between the block and its target. */
function start(random: Random): Bodies {
  const heading = random() * 2 * Math.PI;
  const block = scattered(random, moved(ORIGIN, heading, -0.14), 0.03);
  return {
    gripper: moved(block, heading + Math.PI * (0.5 + random()), 0.1),
    block,
    target: scattered(random, moved(ORIGIN, heading, 0.14), 0.03),
    obstacle: scattered(random, ORIGIN, 0.03),
  };
}

/** Circles the block until it is behind it, then pushes it round the obstacle. */
function controller({ gripper, block, target, obstacle }: Bodies): Point {
  if (distance(block, target) < 0.02) return gripper;
  const behind = headingAround(block, target, obstacle, 0.08) + Math.PI;
  const side = bearing(block, gripper);
  const error = turn(side, behind);
  if (Math.abs(error) < 0.4) return towards(gripper, moved(block, behind, CONTACT - 0.02), SPEED);
  return towards(
    gripper,
    moved(block, side + Math.sign(error) * Math.min(Math.abs(error), 0.6), CONTACT + 0.005),
    SPEED,
  );
}

function toEdge([x, y]: Point): number {
  return TABLE - Math.max(Math.abs(x), Math.abs(y));
}

/** What has fallen off the table is out of reach. */
function pushed(disc: Point, by: Point): Point {
  return toEdge(disc) < 0 ? disc : shoved(disc, by, CONTACT);
}

function episode(random: Random, byPolicy: boolean): Reading[] {
  const states = [start(random)];
  for (let step = 0; step < STEPS; step++) {
    const now = states[step];
    const wanted = byPolicy ? scattered(random, controller(now), JITTER) : scattered(random, now.gripper, SPEED);
    const gripper = confined(wanted, TABLE + CONTACT);
    const block = pushed(now.block, gripper);
    states.push({ gripper, block, target: now.target, obstacle: pushed(pushed(now.obstacle, gripper), block) });
  }
  return states.map((bodies) => ({
    ...coordinates(bodies),
    block_to_edge: toEdge(bodies.block),
    obstacle_to_edge: toEdge(bodies.obstacle),
  }));
}

export const push: Scenario = {
  name: "planar-push",
  summary: "A planar stand-in for obstructed push, with a scripted controller: push the block past the obstacle.",
  predicates: [
    nearness("gripper", "block", NEAR),
    nearness("gripper", "target", CONTACT),
    nearness("gripper", "obstacle", NEAR),
    nearness("block", "target", CONTACT),
    nearness("block", "obstacle", NEAR),
    nearness("obstacle", "target", CONTACT),
    ["bd", "block_to_edge < 0", "the block has dropped off the table"],
    ["od", "obstacle_to_edge < 0", "the obstacle has dropped off the table"],
  ],
  irrelevant: ["gt", "ot"],
  simulator: () => episode,
};
