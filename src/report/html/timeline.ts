// The rows of a formula on one trace, for as many choices of objects as there is room for.
import { cached } from "../../cached.ts";
import { openSpans } from "../../logic/evaluate.ts";
import type { Quantified, TimeWindow } from "../../logic/formula.ts";
import { isTemporal } from "../../logic/operators.ts";
import type { Binding } from "../../logic/reference.ts";
import { append, clip, complement, contains, intersection, type Spans } from "../../logic/spans.ts";
import { objectsOf, type Trace } from "../../logic/trace.ts";
import { reachOf } from "../../logic/windows.ts";
import { nearestObject } from "../../reasons/nearness.ts";
import type { Followed } from "../../reasons/reason.ts";
import { curveOf, MAX_POINTS } from "./curves.ts";
import type { Pool } from "./pool.ts";
import type { Gauge, Row } from "./rows.ts";
import type { Curve, ObjectChoice, Plot, Ref, Timeline } from "./view.ts";

/** About the width of a timeline in pixels. */
const RESOLUTION = 1000;
/** A curve takes as much room as one timeline for so many of its points. */
const POINTS_PER_TIMELINE = 4;

/** Closes gaps that are too narrow to see, where there are too many to keep. */
function coarsened(spans: Spans, length: number): Spans {
  if (spans.length <= 2 * RESOLUTION) return spans;
  const result: number[] = [];
  for (let i = 0; i < spans.length; i += 2) {
    const isClose = i > 0 && spans[i] - spans[i - 1] < length / RESOLUTION;
    append(result, spans[isClose ? i - 1 : i], spans[i + 1]);
  }
  return result;
}

/** How many objects of each variable can have their timelines, if there is room for so many timelines. */
function breadthWithin(room: number, root: Row, trace: Trace): number {
  const cost = (row: Row, breadth: number): number => {
    const curve = row.gauge ? Math.min(trace.length, MAX_POINTS) / POINTS_PER_TIMELINE : 0;
    const own = row.below.reduce((total, each) => total + cost(each, breadth), 1 + curve);
    const count = row.over ? objectsOf(trace, row.over.type).length : 1;
    return count + Math.min(count, breadth) * own;
  };
  let breadth = trace.universe.names.length;
  while (breadth > 1 && cost(root, breadth) > room) breadth = Math.floor(0.8 * breadth);
  return breadth;
}

/** What a row inherits from those above it. */
interface Scope {
  readonly objects: readonly number[];
  /** All of them are the ones that the page shows first. */
  readonly isFirst: boolean;
  /** Whether the outermost temporal operator above has the value that the formula needs. */
  readonly isClauseMet?: boolean;
}

export class Timelines {
  readonly #breadth: number;
  readonly #compiled = new Map<Row, (objects: number[]) => Spans>();
  readonly #curves = new Map<Row, Map<string, Ref<Curve>>>();
  readonly #windows = new Map<TimeWindow, Spans>();
  /** For a row with a variable, the object shown first. It stays when an outer object is changed. */
  readonly #firsts = new Map<Row, number>();

  constructor(
    private readonly root: Row,
    private readonly trace: Trace,
    private readonly followed: ReadonlyMap<Quantified, Followed>,
    private readonly pool: Pool,
    room: number,
  ) {
    this.#breadth = breadthWithin(room, root, trace);
  }

  build(): Ref<Timeline> {
    return this.#timeline(this.root, { objects: [], isFirst: true });
  }

  #spans(row: Row, objects: readonly number[]): Spans {
    const compiled = cached(this.#compiled, row, () => openSpans(row.formula, this.trace, row.binders));
    return clip(compiled([...objects]), this.trace.length);
  }

  #timeline(row: Row, scope: Scope, spans = this.#spans(row, scope.objects)): Ref<Timeline> {
    const isMet = scope.isClauseMet ?? (spans[0] === 0) === row.polarity > 0;
    const inner = isTemporal(row.formula) ? { ...scope, isClauseMet: isMet } : scope;
    const below = row.below.map((each) => (each.over ? this.#choice(row, each, inner) : this.#timeline(each, inner)));
    return this.pool.add({
      spans: coarsened(spans, this.trace.length),
      plot: row.gauge && this.#plot(row, row.gauge, scope, spans, isMet),
      below: below.length > 0 ? below : undefined,
    });
  }

  #binding({ binders }: Row, { objects }: Scope): Binding {
    return new Map(binders.map(({ variable }, i) => [variable, objects[i]]));
  }

  #positions(window?: TimeWindow): Spans | undefined {
    return window && cached(this.#windows, window, () => reachOf(this.trace, 0, "ahead", window));
  }

  #plot(row: Row, gauge: Gauge, scope: Scope, spans: Spans, isMet: boolean): Plot {
    const curve = cached(
      cached(this.#curves, row, () => new Map()),
      row.free.map((place) => scope.objects[place]).join(),
      () => this.pool.add(curveOf(gauge.values(this.trace, this.#binding(row, scope)))),
    );
    const harmful = row.polarity > 0 ? complement(spans, this.trace.length) : spans;
    const isBroken = intersection(harmful, this.#positions(row.reach) ?? [0, this.trace.length]).length > 0;
    const standing = row.polarity === 0 ? "idle" : isMet ? "met" : isBroken ? "broken" : "idle";
    return { curve, window: this.#positions(gauge.view.window), standing };
  }

  /** The object that the reason follows, or else one that decides the quantifier, or else the closest to that. */
  #first(parent: Row, row: Row, scope: Scope, holds: readonly boolean[], at: number): [number, ObjectChoice["role"]] {
    const { formula } = parent;
    if (formula.kind !== "quantified") return [Math.max(0, holds.indexOf(true)), "example"];
    const domain = objectsOf(this.trace, formula.type);
    const isExistential = formula.quantifier === "exists";
    const decisive = holds.indexOf(isExistential);
    if (decisive >= 0) return [decisive, isExistential ? "witness" : "counterexample"];
    if (!scope.isFirst || domain.length === 0) return [this.#firsts.get(row) ?? 0, "example"];
    const { object, standsOut } =
      this.followed.get(formula) ?? nearestObject(formula, this.trace, this.#binding(parent, scope), at);
    return [domain.indexOf(object), standsOut ? "closest" : "example"];
  }

  #choice(parent: Row, row: Row, scope: Scope): Ref<ObjectChoice> {
    const domain = objectsOf(this.trace, row.over?.type ?? "");
    const followed = parent.formula.kind === "quantified" ? this.followed.get(parent.formula) : undefined;
    const at = followed?.at ?? 0;
    const spans = domain.map((object) => this.#spans(row, [...scope.objects, object]));
    const holds = spans.map((each) => contains(each, at));
    const [first, role] = this.#first(parent, row, scope, holds, at);
    if (scope.isFirst) this.#firsts.set(row, first);
    // Objects with and without the first one's verdict take turns, so that a short list has some of each.
    const seen = [0, 1];
    const turns = holds.map((verdict, i) => (i === first ? -1 : seen[Number(verdict === holds[first])]++));
    const shown = [...domain.keys()].sort((a, b) => turns[a] - turns[b]).slice(0, this.#breadth);
    const timelines: Record<number, Ref<Timeline>> = {};
    for (const i of shown) {
      const inner = { ...scope, objects: [...scope.objects, domain[i]], isFirst: scope.isFirst && i === first };
      timelines[i] = this.#timeline(row, inner, spans[i]);
    }
    const objects = this.pool.add(domain.map((object) => this.trace.universe.names[object]));
    const isLater = scope.isClauseMet !== undefined;
    // Under a temporal operator, step 0 tells nothing unless the reason reads the quantifier there.
    const isTelling = !isLater || followed !== undefined;
    return this.pool.add({
      objects,
      holds: holds.map(Number).join(""),
      at: isLater ? at : undefined,
      first,
      role: isTelling ? role : "example",
      timelines,
    });
  }
}
