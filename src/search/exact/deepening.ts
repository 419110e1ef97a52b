import { Beam } from "../../beam.ts";
import type { Formula } from "../../logic/formula.ts";
import { operatorCount } from "../../logic/structure.ts";
import { typeMultisetCount } from "../../space/prefixes.ts";
import { MAX_OPERATORS, MAX_QUANTIFIERS } from "../../task/options.ts";
import type { Task } from "../../task/task.ts";
import { EXACT } from "../../tuning.ts";
import { WorkMeter } from "../../work-meter.ts";
import type { Outcome, Search } from "../engine.ts";
import { sizeOf } from "../price.ts";
import { type Find, totalWork } from "../unit.ts";
import {
  type CellJob,
  jobFor,
  planJobs,
  planningWork,
  runCells,
  type Strategy,
  type Typing,
  typingsOf,
} from "./cells.ts";
import type { Standings } from "./standings.ts";

/** All the cells with one number of quantifiers. */
interface Track {
  readonly quantifiers: number;
  /** Listed when the track begins, since many types make very many. */
  typings?: readonly Typing[];
  /** All smaller sizes are searched in full. */
  size: number;
  /** The cells of this size that are still to do, once they are planned. */
  jobs?: CellJob[];
  /** A cell did not fit in memory, so the track proves nothing more. */
  broken: boolean;
}

const handicapOf = ({ quantifiers }: Track): number => (quantifiers > EXACT.usualQuantifiers ? EXACT.handicap : 1);

/** What one step of the search brought. */
export interface Step {
  /** The share by which it lowered the least cost. */
  readonly mended: number;
  /** What one more operator is expected to take; 0 if that is not worth searching. */
  readonly nextWork: number;
}

/** Searches ever larger formulas, always taking the cheapest next step: one more operator for some quantifier count. */
export class Deepening {
  readonly meter: WorkMeter;
  outOfMemory = false;
  private readonly bestBySize: (Find | undefined)[] = [];
  private readonly tracks: Track[];
  private floorQuantifiers = EXACT.usualQuantifiers;

  constructor(
    private readonly search: Search,
    private readonly task: Task,
    private readonly strategy: Strategy,
    /** If given, it hears of all finds, and sizes that it would not pick are left out. */
    private readonly standings?: Standings,
  ) {
    this.meter = new WorkMeter(Infinity, search.signal);
    const most = task.language.types.length === 0 ? 0 : (search.options.maxQuantifiers ?? MAX_QUANTIFIERS);
    this.tracks = Array.from({ length: most + 1 }, (_, quantifiers) => ({
      quantifiers,
      size: 0,
      broken: false,
    }));
  }

  /** The smallest formula of cost 0 so far. */
  separator(): Formula | undefined {
    return this.bestBySize[this.floorSize()]?.formula;
  }

  /** Takes a separator from elsewhere, so that only smaller ones are sought. */
  accept(formula: Formula): void {
    this.bestBySize[operatorCount(formula)] = { formula, cost: 0 };
  }

  /** The largest bounds within which the search is complete. */
  proven(): Outcome["proven"] {
    const tracks = this.tracks.slice(0, this.floorQuantifiers + 1);
    const searched = Math.min(...tracks.map(({ size }) => size)) - 1;
    const maxOps = searched + 1 >= this.floorSize() ? Math.max(searched, this.floorSize()) : searched;
    return maxOps < 0 ? undefined : { maxOps, maxQuantifiers: tracks.length - 1 };
  }

  isExhausted(): boolean {
    return this.tracks.every(({ size }) => size > (this.search.options.maxOps ?? MAX_OPERATORS));
  }

  /** Whether memory ran out for a cell that might have changed the pick. */
  isCutShort(): boolean {
    return this.tracks.some(({ broken, size, quantifiers }) => broken && this.canWin(size, quantifiers));
  }

  hasOpenTrack(): boolean {
    return this.tracks.some((track) => this.isOpen(track));
  }

  /** Whether a size is left that might change the pick, and not only complete the proof. */
  canChangePick(): boolean {
    return this.tracks.some((track) => this.isOpen(track) && this.canWin(track.size, track.quantifiers));
  }

  /** Takes the cheapest next step that keeps the work within `limit`, if there is one. */
  async step(limit: number): Promise<Step | undefined> {
    this.meter.limit = limit;
    const track = await this.nextTrack();
    if (!track) return undefined;
    const before = this.leastCost();
    await this.run(track, this.affordable(track));
    const goesOn = this.isOpen(track) && this.canWin(track.size, track.quantifiers);
    return { mended: 1 - this.leastCost() / before, nextWork: goesOn ? totalWork(await this.plan(track)) : 0 };
  }

  private leastCost(): number {
    return this.bestBySize.reduce((least, find) => Math.min(least, find?.cost ?? least), Number.MAX_SAFE_INTEGER);
  }

  private canWin(operators: number, quantifiers: number): boolean {
    return this.standings?.canWin({ operators, quantifiers }) ?? true;
  }

  private floorSize(): number {
    return this.bestBySize.findIndex((find) => find?.cost === 0);
  }

  private boundAt(size: number): number {
    const costs = this.bestBySize
      .slice(0, size + 1)
      .map((find, at) => (find?.cost ?? Infinity) + (at === size ? 1 : 0));
    return costs.reduce((least, cost) => Math.min(least, cost), this.strategy.ceiling ?? Number.MAX_SAFE_INTEGER);
  }

  private isOpen({ quantifiers, size, broken }: Track): boolean {
    if (broken || size > (this.search.options.maxOps ?? MAX_OPERATORS)) return false;
    // A proof has one size for all the usual numbers of quantifiers.
    if (!this.canWin(size, quantifiers > this.floorQuantifiers ? quantifiers : 0)) return false;
    const floorSize = this.floorSize();
    if (floorSize < 0) return true;
    return quantifiers <= this.floorQuantifiers && size < floorSize + (this.strategy.ties > 1 ? 1 : 0);
  }

  private async plan(track: Track): Promise<CellJob[]> {
    track.typings ??= typingsOf(this.task, track.quantifiers);
    track.jobs ??= await planJobs(this.task, this.strategy, { typings: track.typings, size: track.size }, this.meter);
    return track.jobs;
  }

  /** Planning a track reads its atoms, so it waits until the one before has begun, and until work is left to follow it. */
  private mayBegin(track: Track, open: readonly Track[]): boolean {
    if (open.some(({ quantifiers, size }) => quantifiers < track.quantifiers && size < 2)) return false;
    const typings = typeMultisetCount(this.task.language.types.length, track.quantifiers);
    const planning = track.jobs ? 0 : typings * planningWork(this.task) * handicapOf(track);
    return planning <= EXACT.planningShare * this.meter.left;
  }

  private async nextTrack(): Promise<Track | undefined> {
    const open = this.tracks.filter((track) => this.isOpen(track));
    const next = new Beam<Track>(1);
    for (const track of open) {
      if (track.size === 0 && !this.mayBegin(track, open)) continue;
      const effort = totalWork(await this.plan(track)) * handicapOf(track);
      if (this.affordable(track).length > 0) next.consider(track, effort);
    }
    return next.items.find((track) => this.affordable(track).length > 0);
  }

  /** The cheapest of the track's planned cells that fit in the work that is left. */
  private affordable(track: Track): CellJob[] {
    const { jobs = [] } = track;
    const fitting = new Set<CellJob>();
    let sum = 0;
    for (const job of jobs.toSorted((a, b) => a.expectedWork - b.expectedWork)) {
      sum += job.expectedWork * handicapOf(track);
      if (sum <= this.meter.left) fitting.add(job);
    }
    return jobs.filter((job) => fitting.has(job));
  }

  /** Each offer is scored on all the traces. Of ties, the pick takes the first with the fewest fitted numbers. */
  private worthScoring(ties: readonly Find[]): readonly Find[] {
    if (this.task !== this.search.task) return ties.slice(0, EXACT.sampleTies);
    const fewest = Math.min(...ties.map(({ formula }) => sizeOf(formula).numbers));
    return ties.filter(({ formula }) => sizeOf(formula).numbers === fewest).slice(0, 1);
  }

  private async run(track: Track, chosen: readonly CellJob[]): Promise<void> {
    const { size, quantifiers } = track;
    const task = this.task;
    const expected = totalWork(chosen) || 1;
    const jobs = chosen.map(({ typing, cell, expectedWork }) => {
      const share = Math.max(expectedWork / expected, 1 / chosen.length);
      return jobFor(
        task,
        this.strategy.method,
        { ...typing },
        {
          ...cell,
          workLimit: Math.ceil(EXACT.overrun * Math.max(1, this.meter.left) * share),
        },
      );
    });
    const phase = `size ${size}${this.tracks.length > 1 ? `, ${quantifiers} quantified` : ""}`;
    const { finds, stop, work } = await runCells(this.search, this.strategy, jobs, {
      task,
      bound: this.boundAt(size),
      phase,
    });
    this.meter.spend(work);
    this.outOfMemory ||= stop === "memory";
    track.broken = stop === "memory";
    const others = track.jobs?.filter((job) => !chosen.includes(job)) ?? [];
    if (stop === "budget") {
      // The estimate was too low. A longer round may try again.
      const factor = EXACT.overrun * Math.max(1, work / expected);
      track.jobs = [...chosen.map((job) => ({ ...job, expectedWork: factor * job.expectedWork })), ...others];
    } else if (stop === "exhausted") {
      for (const [i, { typing }] of chosen.entries()) typing.previous = jobs[i].typing.previous;
      [track.size, track.jobs] = others.length > 0 ? [size, others] : [size + 1, undefined];
    }
    if (finds.length === 0) return;
    for (const { formula } of this.worthScoring(finds)) this.search.offer(formula);
    for (const find of finds) this.standings?.consider(find);
    if (finds[0].cost < (this.bestBySize[size]?.cost ?? Infinity)) this.bestBySize[size] = finds[0];
    if (finds[0].cost === 0) this.floorQuantifiers = Math.max(this.floorQuantifiers, quantifiers);
  }
}
