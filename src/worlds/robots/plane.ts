import type { Random } from "../../random.ts";
import type { Reading } from "./scenario.ts";

export type Point = readonly [x: number, y: number];

export const ORIGIN: Point = [0, 0];

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

/** The shortest turn, in radians, from one heading to another. */
export function turn(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

export function moved([x, y]: Point, heading: number, length: number): Point {
  return [x + length * Math.cos(heading), y + length * Math.sin(heading)];
}

export function towards(from: Point, to: Point, speed: number): Point {
  return moved(from, bearing(from, to), Math.min(speed, distance(from, to)));
}

/** Anywhere in the square that reaches this far from the centre. */
export function scattered(random: Random, [x, y]: Point, reach: number): Point {
  return [x + (2 * random() - 1) * reach, y + (2 * random() - 1) * reach];
}

export function confined([x, y]: Point, reach: number): Point {
  return [Math.max(-reach, Math.min(reach, x)), Math.max(-reach, Math.min(reach, y))];
}

/** Where a disc ends up when another one overlaps it. */
export function shoved(disc: Point, by: Point, contact: number): Point {
  return distance(disc, by) < contact ? moved(by, bearing(by, disc), contact) : disc;
}

/** The heading for the goal, or along the tangent of a circle that is in the way. Inside the circle it leads out. */
export function headingAround(from: Point, goal: Point, centre: Point, radius: number): number {
  const gap = distance(from, centre);
  const offset = turn(bearing(from, centre), bearing(from, goal));
  const needed = gap > radius ? Math.asin(radius / gap) : Math.PI * (1 - gap / radius / 2);
  const isClear = Math.abs(offset) >= needed || distance(from, goal) < gap - radius / 2;
  return isClear ? bearing(from, goal) : bearing(from, centre) + (offset < 0 ? -needed : needed);
}

/** The columns `NAME_x` and `NAME_y` of each body. */
export function coordinates(bodies: Readonly<Record<string, Point>>): Reading {
  const reading: Record<string, number> = {};
  for (const [name, [x, y]] of Object.entries(bodies)) [reading[`${name}_x`], reading[`${name}_y`]] = [x, y];
  return reading;
}

/** The predicate that two bodies are near each other, named by their initials. */
export function nearness(a: string, b: string, limit: number): readonly [string, string, string] {
  return [a[0] + b[0], `dist(${a}_x, ${a}_y, ${b}_x, ${b}_y) < ${limit}`, `the ${a} is at the ${b}`];
}
