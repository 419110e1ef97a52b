import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Lanes } from "../../src/commands/learn/lanes.ts";

test("jobs take the other threads first, then the main one, and then wait in order", async () => {
  const lanes = new Lanes({ capacity: () => 3 });
  const started: string[] = [];
  const ends = new Map<string, (failure?: Error) => void>();
  const job = (name: string, place: string) => () =>
    new Promise<void>((resolve, reject) => {
      started.push(`${name} ${place}`);
      ends.set(name, (failure) => (failure ? reject(failure) : resolve()));
    });
  const runs = [..."abcde"].map((name) => lanes.run(job(name, "away"), job(name, "here")));
  expect(started).toEqual(["a away", "b away", "c here"]);
  ends.get("c")?.(new Error("failed"));
  await expect(runs[2]).rejects.toThrow("failed");
  await setImmediate();
  expect(started.slice(3)).toEqual(["d here"]);
  ends.get("b")?.();
  await setImmediate();
  expect(started.slice(4)).toEqual(["e away"]);
});
