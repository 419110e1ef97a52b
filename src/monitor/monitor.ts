import { InputError, unknownName } from "../errors.ts";
import type { Reading } from "../logic/dataset.ts";
import { writtenOut } from "../logic/definitions.ts";
import type { Argument, Formula } from "../logic/formula.ts";
import {
  freeVariables,
  isGoalAtom,
  mapArguments,
  mapChildren,
  quantifierCount,
  subformulas,
  withoutWeights,
} from "../logic/structure.ts";
import { definitionsIn } from "../syntax/definition.ts";
import { refuseTooLargeToGround, type World } from "../syntax/ground.ts";
import { parseFormula } from "../syntax/parse.ts";
import { withSignalsForConstants } from "../syntax/without-objects.ts";
import { advance, buildCircuit, type Circuit, finalValue, keyOf } from "./circuit.ts";
import type { Clock } from "./clock.ts";
import { type Definition, type GroundFact, type MonitorState, Sensors, wordsOf } from "./sensors.ts";
import { type Ticker, tickerFor } from "./ticker.ts";

export type Verdict = "true" | "false" | "undecided";

/** What stays the same along a trace. With `objects`, names are PDDL names and their case is ignored. */
export interface MonitorSetting {
  /** By type, with the objects of subtypes listed under the supertype too. `object` defaults to all of them. */
  readonly objects?: Readonly<Record<string, readonly string[]>>;
  /** Names are those of a recording, so their case counts even with `objects`. */
  readonly keepsCase?: boolean;
  readonly goal?: readonly GroundFact[];
  /** Those with `parameters` are formulas, and the others are computed from each state's signals. */
  readonly predicates?: readonly Definition[];
  /** The names of all the facts that states may give. An atom that is neither these nor a predicate is refused. */
  readonly propositions?: readonly string[];
  /** As in a saved result's `data`: the unit of the formula's windows. */
  readonly reading?: Pick<Reading, "timing">;
}

/** A formula's standing after some states. Immutable: `step` returns a new monitor, so a search can keep the old one. */
export class Monitor {
  /** Use `createMonitor`. */
  constructor(
    private readonly sensors: Sensors,
    private readonly tick: Ticker,
    private readonly circuit: Circuit,
    private readonly clock?: Clock,
  ) {}

  /** "true" or "false" once no continuation of the trace, and no ending, can change it. */
  get verdict(): Verdict {
    return typeof this.circuit === "boolean" ? `${this.circuit}` : "undecided";
  }

  /** Two descendants of one monitor with the same key judge all continuations alike. For duplicate detection. */
  get key(): string {
    return keyOf(this.circuit, this.clock?.now ?? 0);
  }

  step(state: MonitorState): Monitor {
    if (!this.clock && state.action !== undefined) {
      throw new InputError("`action` leads to a state, so the first state has none");
    }
    const clock = this.tick(this.clock, state);
    const circuit =
      this.verdict === "undecided" ? advance(this.circuit, this.sensors.read(state), clock) : this.circuit;
    return new Monitor(this.sensors, this.tick, circuit, clock);
  }

  /** Whether the formula holds if the trace ends here. */
  finish(): boolean {
    if (!this.clock) throw new InputError("a trace needs at least one state");
    return finalValue(this.circuit);
  }
}

function respell(formula: Formula, spell: (name: string) => string): Formula {
  const term = (each: Argument): Argument => (each.kind === "object" ? { ...each, name: spell(each.name) } : each);
  const node = mapArguments(formula, term);
  return node.kind === "atom"
    ? { ...node, name: spell(node.name) }
    : mapChildren(node, (child) => respell(child, spell));
}

function worldOf({ objects = {}, goal = [] }: MonitorSetting, spell: (name: string) => string): World {
  const byType = new Map(Object.entries(objects).map(([type, names]) => [spell(type), names.map(spell)]));
  if (byType.size > 0 && !byType.has("object")) byType.set("object", [...new Set([...byType.values()].flat())]);
  return {
    goal: goal.map((fact) => wordsOf(fact).map(spell)),
    objectsOf(type) {
      const names = byType.get(spell(type));
      if (names) return names;
      throw byType.size > 0 ? unknownName("type", type, byType.keys()) : new InputError("a quantifier needs `objects`");
    },
  };
}

/** A formula with its predicates written out, and all that it takes to follow it. */
export interface Subject {
  readonly formula: Formula;
  readonly world: World;
  readonly tick: Ticker;
  newSensors(): Sensors;
}

const spellerOf =
  ({ objects, keepsCase }: MonitorSetting) =>
  (name: string): string =>
    objects && !keepsCase ? name.toLowerCase() : name;

/** Without the predicates that formulas define, and with names as the sensors spell them. */
export function spelledOut(given: Formula | string, setting: MonitorSetting): Formula {
  const spell = spellerOf(setting);
  const { predicates = [] } = setting;
  const asMeant = (parsed: Formula): Formula => (setting.objects ? parsed : withSignalsForConstants(parsed));
  const definitions = definitionsIn(predicates).map(({ name, parameters, body }) => ({
    name: spell(name),
    parameters,
    body: respell(asMeant(body), spell),
  }));
  const named = respell(typeof given === "string" ? asMeant(parseFormula(given)) : given, spell);
  const formula = writtenOut(named, definitions);
  const [free] = freeVariables(formula);
  if (free !== undefined) throw new InputError(`free variable "${free}": no quantifier binds it`);
  return formula;
}

export function subjectOf(given: Formula | string, setting: MonitorSetting): Subject {
  const [formula, spell] = [spelledOut(given, setting), spellerOf(setting)];
  if (!setting.goal && subformulas(formula).some(isGoalAtom)) {
    throw new InputError("a goal: atom needs `goal`");
  }
  const world = worldOf(setting, spell);
  refuseTooLargeToGround(formula, world);
  const conditions = (setting.predicates ?? []).filter(({ parameters }) => !parameters);
  const listed = Object.values(setting.objects ?? {}).flat();
  const objects = quantifierCount(formula) > 0 ? new Set(listed.map(spell)) : undefined;
  const newSensors = (): Sensors => new Sensors(spell, conditions, setting.propositions, objects);
  return { formula, world, tick: tickerFor(formula, setting.reading?.timing), newSensors };
}

export function monitorOf({ formula, world, tick, newSensors }: Subject): Monitor {
  const sensors = newSensors();
  return new Monitor(sensors, tick, buildCircuit(withoutWeights(formula), world, sensors));
}

/** A monitor that has seen no state yet. */
export function createMonitor(given: Formula | string, setting: MonitorSetting = {}): Monitor {
  return monitorOf(subjectOf(given, setting));
}
