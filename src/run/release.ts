import { readFileSync } from "node:fs";
import { assetPath } from "../assets.ts";

let version: string | undefined;

/** A unit means the same only within one release, so only there may its result stand in for running it. */
export function release(): string {
  version ??= JSON.parse(readFileSync(assetPath("package.json"), "utf8")).version as string;
  return version;
}
