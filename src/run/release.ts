import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";

/** A unit means the same only within one release, so only there may its result stand in for running it. */
export function release(): string {
  return JSON.parse(readFileSync(assetPath("package.json"), "utf8")).version;
}
