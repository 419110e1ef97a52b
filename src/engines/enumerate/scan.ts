import type { Cell } from "../../search/exact/cells.ts";
import { type Bodies, bytesPerBody, type Level, type Step } from "../../search/tables/bodies.ts";
import { type Recipe, Sieve } from "../../search/tables/sieve.ts";
import type { Unit, UnitResult } from "../../search/unit.ts";
import type { Groundwork } from "./groundwork.ts";

/** Every `shards`-th step of a cell, from the `shard`-th on. */
export type EnumerateUnit = Unit & Cell & { readonly shard: number; readonly shards: number };

/** The last size but one is made, used and dropped in pieces of this size. */
const CHUNK_BYTES = 96 * 2 ** 20;
const STEPS_BETWEEN_CHECKS = 64;

function bodiesIn([first, end]: Level): number[] {
  return Array.from({ length: end - first }, (_, i) => first + i);
}

/** Goes through the formulas of one unit: streams the last size but one, and scores the last. */
export class Scan {
  stop: UnitResult["stop"];
  private readonly bodies: Bodies;
  private readonly workBefore: number;
  private steps = 0;
  private going = true;

  constructor(
    private readonly groundwork: Groundwork,
    private readonly unit: EnumerateUnit,
  ) {
    this.bodies = groundwork.bodies;
    this.stop = groundwork.stop;
    this.workBefore = this.bodies.work();
  }

  /** The shards pay for the groundwork twice in all, as if two threads had each laid it once. */
  work(): number {
    return this.bodies.work() - this.workBefore + this.groundwork.work * Math.min(1, 2 / this.unit.shards);
  }

  /** True if it got through, which leaves the groundwork as it was. */
  run(): boolean {
    if (this.stop !== "exhausted") return false;
    const { kernel } = this.bodies;
    const { size } = this.unit;
    if (size === 0) for (let body = 0; body < kernel.bodyCount(); body++) kernel.tryBody(body);
    else if (size === 1) this.bodies.forEachStep(1, this.ownShare(this.tryRoots));
    else if (this.streamLastLevel()) for (let small = 1; 2 * small < size; small++) this.joinLevels(small);
    kernel.flush();
    return this.going && this.stop === "exhausted";
  }

  private check(): boolean {
    if (this.work() > (this.unit.workLimit ?? Infinity)) this.stop = "budget";
    this.going = this.stop === "exhausted" && this.bodies.kernel.bound.value > 0;
    return this.going;
  }

  private goOn(): boolean {
    return this.going && (++this.steps % STEPS_BETWEEN_CHECKS !== 0 || this.check());
  }

  private readonly tryRoots: Step = (body, partners) => {
    if (partners) this.bodies.kernel.tryBinaries(body, partners[0], partners[1]);
    else this.bodies.kernel.tryUnaries(body);
    return this.goOn();
  };

  private readonly isOwn = (body: number): boolean =>
    body % this.unit.shards === this.unit.shard && this.groundwork.redundant?.[body] !== 1;

  private ownShare(step: Step): Step {
    return (body, partners) => !this.isOwn(body) || step(body, partners);
  }

  /** The roots whose operands are both stored, the smaller with `small` operators. */
  private joinLevels(small: number): void {
    const { bodies } = this;
    const large = this.unit.size - 1 - small;
    const own = bodiesIn(bodies.levels[large]).filter(this.isOwn);
    const join = (body: number): boolean => this.tryRoots(body, bodies.partnersOf(body, small));
    if (!this.going) return;
    if (!this.groundwork.hasSieve) own.every(join);
    else if (small === large) this.joinEquals(own, bodies.levels[small]);
    else {
      const use = (passed: Recipe[]): boolean => this.use(passed, ([, body]) => join(body));
      new Sieve(bodies, bodiesIn(bodies.levels[small]), use).siftBodies(own);
    }
  }

  /** A root costs the sieve more than an operand does, so the shard's few bodies make the roots, and the level is sifted. */
  private joinEquals(own: readonly number[], level: Level): void {
    const partners: number[] = [];
    const keep = (passed: Recipe[]): boolean => this.use(passed, ([, body]) => partners.push(body) > 0);
    if (!new Sieve(this.bodies, own.toReversed(), keep, true).siftBodies(bodiesIn(level))) return;
    own.every((body) => partners.every((other) => other > body || this.tryRoots(body, [other, other + 1])));
  }

  /** Scores what has passed the sieve, which may lower the bound for what comes next. */
  private use(passed: readonly Recipe[], score: (recipe: Recipe) => boolean): boolean {
    passed.every(score);
    this.bodies.kernel.flush();
    return this.check();
  }

  /** The roots that are unary, or have an atom as one operand. */
  private streamLastLevel(): boolean {
    const { bodies } = this;
    const { kernel } = bodies;
    const [stored, storedHeads] = [kernel.bodyCount(), kernel.headCount()];
    const chunkEnd = Math.min(bodies.capacity, stored + CHUNK_BYTES / bytesPerBody(bodies.layout));
    const useChunk = (): boolean => {
      const end = kernel.bodyCount();
      kernel.rateBodies(stored, end, kernel.bound.value);
      const whole = bodies.stepsOver([stored, end], this.tryRoots);
      kernel.flush();
      kernel.dropBodies(stored, storedHeads);
      return whole;
    };
    const store = (recipe: Recipe): boolean => kernel.add(...recipe) + 1 < chunkEnd || useChunk();
    const sieve = this.groundwork.hasSieve
      ? new Sieve(bodies, bodiesIn(bodies.levels[0]), (passed) => this.use(passed, store) && useChunk())
      : undefined;
    const storeStep: Step = (body, partners) =>
      this.goOn() &&
      ((kernel.bodyCount() < chunkEnd && bodies.add(body, partners)) || (useChunk() && bodies.add(body, partners)));
    const step = this.ownShare(sieve?.proposeStep ?? storeStep);
    return bodies.forEachStep(this.unit.size - 1, step) && (sieve ? sieve.finish() : useChunk());
  }
}
