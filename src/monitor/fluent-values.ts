// The `fluents` of a state: numbers and categories, by name and then by object.
import { InputError, unknownName } from "../errors.ts";
import { categoryName } from "../logic/categories.ts";
import { type ByObject, entriesIn, exists, valueAt } from "../logic/fluents.ts";
import type { Signal } from "../logic/formula.ts";
import { PRESENT } from "../logic/presence.ts";
import type { Trace } from "../logic/trace.ts";

/** Such as `{ gap: { car1: 3.2 }, lane: { car1: "left" } }`. A value that is left out, or null, does not exist. */
export type FluentValues = Readonly<Record<string, ByObject<number | string | boolean | null>>>;

/** That the objects with a value of their own are there. */
export function presenceIn(fluents: FluentValues): string[][] {
  return [...entriesIn(fluents)].flatMap(([words, value]) =>
    words.length === 2 && exists(value) ? [[PRESENT, words[1]]] : [],
  );
}

export class FluentReading {
  /** Any value may be that of a category, since codes are numbers. */
  readonly categories: string[][] = [];
  private readonly values = new Map<string, unknown>();

  /** An object that the monitor was not told of would be left out of its quantifiers, so it is refused. */
  constructor(
    fluents: FluentValues,
    private readonly spell: (name: string) => string,
    objects?: ReadonlySet<string>,
  ) {
    for (const [words, value] of entriesIn(fluents)) {
      const [name, ...args] = words;
      const stranger = args.find((each) => objects && !objects.has(spell(each)));
      if (stranger !== undefined) {
        const { reason } = unknownName("object", stranger, objects ?? []);
        throw new InputError(
          `${reason} (\`objects\` must list all the objects of a trace, also those that come later)`,
        );
      }
      this.values.set(spell(words.join("\0")), value);
      if (exists(value)) this.categories.push([categoryName(name, `${value}`), ...args]);
    }
  }

  /** NaN if it does not exist, and undefined for a name without objects that is no fluent here. */
  numberOf({ name, args }: Signal): number | undefined {
    const objects = (args ?? []).map((each) => ("name" in each ? each.name : ""));
    const key = this.spell([name, ...objects].join("\0"));
    if (!args && !this.values.has(key)) return undefined;
    const value = this.values.get(key) ?? Number.NaN;
    if (typeof value === "number" || typeof value === "boolean") return Number(value);
    throw new InputError(`${name}(${objects.join(", ")}) is ${JSON.stringify(value)}, not a number`);
  }
}

/** The numbers of one state of a loaded trace. */
export function fluentsAt({ fluents, universe }: Trace, position: number): FluentValues | undefined {
  if (!fluents) return undefined;
  type Branch = Record<string, ByObject<number | null>>;
  const root: Branch = Object.create(null);
  for (const [name, fluent] of fluents) {
    for (const series of fluent) {
      const words = [name, ...series.args.map((object) => universe.names[object])];
      let branch = root;
      for (const word of words.slice(0, -1)) {
        branch[word] ??= Object.create(null);
        branch = branch[word] as Branch;
      }
      const value = valueAt(series, position);
      branch[words[words.length - 1]] = Number.isNaN(value) ? null : value;
    }
  }
  return root;
}
