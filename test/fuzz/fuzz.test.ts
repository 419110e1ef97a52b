import { expect, test } from "vitest";
import { scratch } from "../support/cli.ts";
import { fuzz } from "./fuzz.ts";
import { TARGETS } from "./targets.ts";

const SEED = Number(process.env.TRACELAW_TEST_SEED ?? 1);

test.each(Object.entries(TARGETS))("damaged %s give a result or an InputError", async (_, target) => {
  const { crashes, accepted, refused } = await fuzz(target, 200, SEED, scratch());
  expect(crashes).toEqual([]);
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});
