import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const root = resolve(process.env.TRACELAW_DATA ?? "../shared/data");

/** The reference data is not part of the project; tests that need it are skipped without it. */
export const hasSharedData = existsSync(root);
export const sharedPath = (...parts: string[]) => join(root, ...parts);
