import { expect, test } from "vitest";
import { loadData } from "../../src/index.ts";
import { scratch } from "../support/cli.ts";

const runsAt = (depth: number) =>
  scratch({
    "good/a.csv": "x\n1\n2\n",
    "bad/b.csv": "x\n3\n4\n",
    [`bad/${"day/".repeat(depth - 1)}c.csv`]: "x\n5\n6\n",
  });

test("a run deep in a label's folder is read", async () => {
  const { train } = await loadData(runsAt(6));
  expect(train.map(({ label }) => label).sort()).toEqual(["bad", "bad", "good"]);
});

test("folders deeper than the limit are refused", async () => {
  await expect(loadData(runsAt(17))).rejects.toThrow("more than 16 levels of subfolders");
});
