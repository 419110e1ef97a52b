// A short stand-in for a long trace: its two ends, and the surroundings of its rarest events. Most small formulas give
// it the verdict that they give the whole, but nothing ensures that.

import { mixed } from "../../arithmetic.ts";
import { Beam } from "../../beam.ts";
import { cached } from "../../cached.ts";
import { append, rankOf, type Spans, sizeOf, union } from "../../logic/spans.ts";
import { allFactsOf, mapSpans, type Trace } from "../../logic/trace.ts";
import { SCOUTING } from "../../tuning.ts";

const HASH_BITS = 16;
const LONGEST_RUN = 3;
/** The steps that are kept on either side of an event, and the most that are matched at a cut. */
const CONTEXT = 4;

export function isAbridgeable({ length, signals }: Trace): boolean {
  return length > SCOUTING.wholeSteps && !signals?.size;
}

function timelinesOf(trace: Trace): Spans[] {
  return allFactsOf(trace).map(({ spans }) => spans);
}

/** A hash of the state at each step. */
function statesOf(timelines: readonly Spans[], length: number): Int32Array {
  const states = new Int32Array(length);
  for (const [fact, spans] of timelines.entries()) {
    const key = mixed(mixed(0, fact + 1), 0);
    for (const bound of spans) if (bound < length) states[bound] ^= key;
  }
  for (let step = 1; step < length; step++) states[step] ^= states[step - 1];
  return states;
}

/** Where the rarest runs of so many states first end. */
function rareRuns(states: Int32Array, run: number): number[] {
  const [counts, firsts] = [new Int32Array(2 ** HASH_BITS), new Int32Array(2 ** HASH_BITS)];
  for (let step = run - 1; step < states.length; step++) {
    let hash = 0;
    for (let back = 0; back < run; back++) hash = mixed(hash, states[step - back]);
    if (counts[hash >>> (32 - HASH_BITS)]++ === 0) firsts[hash >>> (32 - HASH_BITS)] = step;
  }
  const rarest = new Beam<number>(SCOUTING.rareEvents);
  for (let slot = 0; slot < counts.length; slot++) if (counts[slot] > 0) rarest.consider(firsts[slot], counts[slot]);
  return rarest.items;
}

/** Where the facts that change least often first do so. */
function rareChanges(timelines: readonly Spans[], length: number): number[] {
  const rarest = new Beam<number>(SCOUTING.rareEvents);
  for (const spans of timelines) {
    const change = spans.find((bound) => bound > 0 && bound < length);
    if (change !== undefined) rarest.consider(change, spans.length);
  }
  return rarest.items;
}

/** A part of the steps from `start` to `end` to leave out, after the same states as far as that can be had. */
function cutWithin(states: Int32Array, start: number, end: number): [from: number, to: number] {
  let best = { from: start, to: end, matched: 0 };
  for (let kept = 0; kept < Math.min(2 * SCOUTING.seamReach, end - start) && best.matched < CONTEXT; kept++) {
    for (let from = start; from <= start + kept; from++) {
      const to = end - (kept - (from - start));
      let matched = 0;
      while (matched < CONTEXT && states[from - 1 - matched] === states[to - 1 - matched]) matched++;
      if (matched > best.matched) best = { from, to, matched };
    }
  }
  return [best.from, best.to];
}

function keptSteps(trace: Trace): Spans {
  const { length } = trace;
  const timelines = timelinesOf(trace);
  const states = statesOf(timelines, length);
  const events = rareChanges(timelines, length).concat(trace.loop ?? []);
  for (let run = 1; run <= LONGEST_RUN; run++) events.push(...rareRuns(states, run));
  let needed: Spans = [0, SCOUTING.endSteps, length - SCOUTING.endSteps, length];
  for (const step of events) needed = union(needed, [Math.max(0, step - CONTEXT), Math.min(length, step + CONTEXT)]);
  const kept = [...needed];
  for (let gap = 1; gap + 1 < kept.length; gap += 2)
    kept.splice(gap, 2, ...cutWithin(states, kept[gap], kept[gap + 1]));
  return kept;
}

/** The spans as they lie once the kept steps are joined. */
function joined(spans: Spans, kept: Spans): Spans {
  const result: number[] = [];
  for (let i = 0, offset = 0; i < kept.length; offset += kept[i + 1] - kept[i], i += 2) {
    const [start, end] = [kept[i], kept[i + 1]];
    for (let j = rankOf(spans, start) & ~1; j < spans.length && spans[j] < end; j += 2) {
      append(result, Math.max(start, spans[j]) - start + offset, Math.min(end, spans[j + 1]) - start + offset);
    }
  }
  return result;
}

function abridge(trace: Trace): Pick<Trace, "length" | "loop" | "relations"> {
  const kept = keptSteps(trace);
  return {
    length: sizeOf(kept),
    ...(trace.loop !== undefined && { loop: joined([trace.loop, trace.length], kept)[0] }),
    relations: mapSpans(trace, (spans) => joined(spans, kept)),
  };
}

/** Copies of a trace with other scores share its relations. */
const known = new WeakMap<Trace["relations"], Map<number, ReturnType<typeof abridge>>>();

export function abridged(trace: Trace): Trace {
  if (!isAbridgeable(trace)) return trace;
  const byLength = cached(known, trace.relations, () => new Map());
  return { ...trace, times: undefined, ...cached(byLength, trace.length, () => abridge(trace)) };
}
