import { typeMultisetsUpTo } from "../../space/prefixes.ts";
import type { Task } from "../../task/task.ts";
import { COMBINE } from "../../tuning.ts";
import { planningWork } from "../exact/cells.ts";
import { Bodies, bytesPerBody } from "../tables/bodies.ts";
import { layoutOf } from "../tables/layout.ts";
import { LANES } from "../tables/opcodes.ts";
import { tablesKernel } from "../tables/wasm.ts";
import { layoutBytes, rawExtent, setupWork, workOf } from "../tables/work.ts";
import { alphabetOf } from "./alphabet.ts";
import { growPatterns } from "./grow-patterns.ts";
import { growNestedUntils } from "./nested-untils.ts";
import type { Pool } from "./pool.ts";
import { addSmallFormulas } from "./small-formulas.ts";

function addDirected(bodies: Bodies, pool: Pool, work: number): void {
  const { operators } = bodies.task.language;
  const alphabet = alphabetOf(bodies, pool);
  if (!alphabet) return;
  if (operators.includes("&")) growPatterns(alphabet, operators, pool, work);
  if (operators.includes("U")) growNestedUntils(alphabet, pool, work * COMBINE.untilShare);
}

/** As much as the atoms take, and the bodies that this work can build, with a margin. */
function storeBytes(task: Task, types: readonly string[], work: number): number {
  const layout = layoutOf(task, types);
  const workABody = workOf({ tables: 1 }, layout);
  const bodies = layout.rows.atoms.length + (work * COMBINE.buildShare) / workABody;
  return (1.1 * bodies + 2 * LANES) * bytesPerBody(layout) + layout.windowBounds.byteLength;
}

/** Fills the pool with small formulas and directed ones, for about this much work, and seals it. */
export async function gatherFeatures(task: Task, pool: Pool, maxQuantifiers: number, work: number): Promise<void> {
  const { meter } = pool;
  const end = meter.spent + work;
  const typings = typeMultisetsUpTo(task.language.types, maxQuantifiers);
  for (const [done, types] of typings.entries()) {
    await meter.pause();
    if (done > 0 && meter.spent >= end) break;
    if (done > 0) meter.spend(planningWork(task));
    const extent = rawExtent(task, types);
    const [setup, left] = [setupWork(task, extent), end - meter.spent];
    if ((setup > left && done > 0) || layoutBytes(extent) > pool.bytes) continue;
    const share = Math.max(0, left - setup) / (typings.length - done);
    meter.spend(setup + share);
    const bytes = Math.min(pool.bytes, storeBytes(task, types, share));
    const bodies = new Bodies(tablesKernel(bytes), task, types, bytes);
    if (bodies.levels.length === 0) continue;
    addSmallFormulas(bodies, pool, share);
    if (types.length === 0) addDirected(bodies, pool, share);
  }
  pool.seal();
}
