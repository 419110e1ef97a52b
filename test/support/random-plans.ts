import { makeDataset } from "../../src/data/memory/make.ts";
import { anyOf, type Random, randomBelow, seededRandom } from "../../src/random.ts";

/** Facts that come and go at random, and actions that have nothing to do with them. A problem may have no crate. */
function randomPlan(random: Random, length: number, isTyped: boolean) {
  const pick = (items: string[]) => anyOf(random, items);
  const [crates, vans, towns] = [["c1", "c2"].slice(randomBelow(random, 3)), ["v1"], ["t1", "t2"]];
  const places = [...crates, ...vans].flatMap((thing) => towns.map((town) => ["at", thing, town]));
  const facts = [["busy"], ...places, ...crates.map((crate) => ["in", crate, "v1"]), ["open", "t1"], ["open", "t2"]];
  const roads = [["road", "t1", pick(towns)]];
  let truths = facts.map(() => random() < 0.5);
  const states = Array.from({ length }, () => {
    truths = truths.map((truth) => truth !== random() < 0.3);
    return [...facts.filter((_, i) => truths[i]), ...roads];
  });
  const actions = states.slice(1).map(() => {
    if (random() < 0.5) return ["drive", "v1", pick(towns), pick(towns)];
    return crates.length > 0 && random() < 0.8 ? [pick(["load", "unload"]), pick(crates), pick(towns)] : ["wait"];
  });
  const objects: Record<string, string[]> = isTyped
    ? { crate: crates, van: vans, town: towns, thing: [...crates, ...vans] }
    : { object: [...crates, ...vans, ...towns] };
  return { objects, states, actions, goal: crates.map((crate) => ["at", crate, pick(towns)]) };
}

export function randomPlans(seed: number, lengths: number[], isTyped = true, options = {}) {
  const random = seededRandom(seed);
  return makeDataset({ train: lengths.map((length) => randomPlan(random, length, isTyped)) }, options);
}
