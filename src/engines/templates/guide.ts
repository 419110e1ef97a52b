// Enumeration with a guide. The guide searches only conditions, by their graded cost, which is quick and leads towards a
// separator where the true cost does not. It proves nothing: whatever it finds is judged again on the traces.
import type { Task } from "../../task/task.ts";
import { TEMPLATE_GUIDE } from "../../tuning.ts";
import { LimitReached, type WorkMeter } from "../../work-meter.ts";
import { conditionsOf } from "./conditions.ts";
import { connectorsOf, isTemporal } from "./connectors.ts";
import { Enumeration } from "./enumeration.ts";
import { instanceOf } from "./hole-table.ts";
import type { Sketch } from "./sketch.ts";
import { type Filler, Standings } from "./standings.ts";

/** Gives the step a share of the work that is left. If that runs out, the result is undefined. */
function briefly<Result>(meter: WorkMeter, share: number, step: () => Result): Result | undefined {
  const { limit } = meter;
  meter.limit = meter.spent + Math.min(share * meter.left, TEMPLATE_GUIDE.mostWork);
  try {
    return step();
  } catch (error) {
    if (error instanceof LimitReached) return undefined;
    throw error;
  } finally {
    meter.limit = limit;
  }
}

export function fillerByEnumeration(
  task: Task,
  sketch: Sketch,
  standings: Standings,
  meter: WorkMeter,
  memoryBytes: number,
): Filler {
  const instance = instanceOf(task, sketch, meter, memoryBytes);
  const connectors = connectorsOf(task.language);
  const whole = new Enumeration(instance, connectors, standings, meter, memoryBytes / 2);
  const probe = (most: number): void => {
    whole.separate(1);
    if (standings.toLead(1) === 0) return;
    const { beamShare, editShare } = TEMPLATE_GUIDE;
    const conditions = briefly(meter, beamShare, () => conditionsOf(instance, meter));
    if (!conditions) return;
    let separatesAt = Infinity;
    const graded = new Standings(
      (size) => (size >= separatesAt || standings.toLead(size) === 0 ? 0 : Infinity),
      ({ cost }, size) => {
        if (cost === 0) separatesAt = size;
      },
      TEMPLATE_GUIDE,
    );
    const stage = (share: number, step: () => void): void => {
      briefly(meter, share, step);
      for (let size = 1; size <= most; size++) for (const best of graded.of(size).slice(0, 1)) whole.admit(best, size);
    };
    const completeIn = (enumeration: Enumeration, added: number, parents: number): void => {
      for (let size = 1; size + added <= most; size++)
        for (const parent of graded.of(size).slice(0, parents)) enumeration.complete(parent, added, size + added);
    };
    const connectives = connectors.filter((connector) => !isTemporal(connector));
    const guide = new Enumeration(conditions, connectives, graded, meter, memoryBytes / 4);
    stage(beamShare, () => {
      guide.exhaust(0);
      guide.exhaust(1);
      for (let size = 2; size <= most; size++) {
        // Asking only for a separator is much quicker than ranking.
        for (const parent of graded.of(size - 1)) guide.complete(parent, 1, size);
        guide.scout(size);
      }
    });
    for (const added of [1, 2]) {
      if (conditions.maySeparate) stage(editShare, () => completeIn(guide, added, TEMPLATE_GUIDE.beam));
      briefly(meter, editShare, () => completeIn(whole, added, TEMPLATE_GUIDE.temporalParents));
    }
  };
  return { exhaust: (size) => whole.exhaust(size), scout: (size) => whole.scout(size), probe };
}
