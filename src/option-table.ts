import { InputError, unknownName } from "./errors.ts";

/** One option: its flag, help and validation. The library's name for it is the flag in camel case. */
export type OptionSpec = { readonly help: string; readonly placeholder?: string } & (
  | { readonly kind: "switch" | "text" | "repeated" }
  | { readonly kind: "choice"; readonly choices: readonly string[] }
  | { readonly kind: "list"; readonly choices?: readonly string[] }
  | { readonly kind: "integer" | "number"; readonly min?: number; readonly max?: number }
);

export type OptionTable<Options> = { readonly [Name in keyof Options]-?: OptionSpec };

type ValueOf<Spec> = Spec extends { readonly choices: readonly (infer Choice)[] } ? Choice : string;

/** The options that a table declares, each with the type that its kind takes. */
export type OptionsOf<Table extends Readonly<Record<string, OptionSpec>>> = {
  readonly [Name in keyof Table]?: {
    switch: boolean;
    integer: number;
    number: number;
    text: string;
    choice: ValueOf<Table[Name]>;
    list: readonly ValueOf<Table[Name]>[];
    repeated: readonly string[];
  }[Table[Name]["kind"]];
};

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function checkNumber(flag: string, spec: OptionSpec & { kind: "integer" | "number" }, value: unknown): void {
  const { min = -Infinity, max = Infinity } = spec;
  const wellFormed = spec.kind === "integer" ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (wellFormed && (value as number) >= min && (value as number) <= max) return;
  const range = `${min > -Infinity ? ` from ${min}` : ""}${max < Infinity ? ` up to ${max}` : ""}`;
  throw new InputError(`${flag} takes a ${spec.kind === "integer" ? "whole " : ""}number${range}, not "${value}"`);
}

function checkValue(flag: string, spec: OptionSpec, value: unknown): void {
  const takesMany = spec.kind === "list" || spec.kind === "repeated";
  const items: unknown[] = takesMany && Array.isArray(value) ? value : [value];
  const itemType = spec.kind === "switch" ? "boolean" : "string";
  if (takesMany !== Array.isArray(value) || items.some((item) => typeof item !== itemType)) {
    throw new InputError(`${flag} takes ${takesMany ? "a list of strings" : `a ${itemType}`}`);
  }
  const choices = "choices" in spec ? spec.choices : undefined;
  const stranger = choices && (items as string[]).find((item) => !choices.includes(item));
  if (choices && stranger !== undefined) throw unknownName(`value of ${flag}`, stranger, choices);
}

/** Refuses a name that is neither in the table nor among the options without a flag. */
export function refuseUnknownOptions(table: object, options: object, flagless: readonly string[] = []): void {
  const known = [...Object.keys(table), ...flagless];
  const stranger = Object.entries(options).find(([name, value]) => value !== undefined && !known.includes(name));
  if (stranger) throw unknownName("option", stranger[0], known);
}

/** Throws an InputError for the first name or value that its table does not allow. */
export function validateOptions<Options extends object>(
  table: OptionTable<Options>,
  options: Options,
  flagless?: readonly string[],
): void {
  refuseUnknownOptions(table, options, flagless);
  for (const [name, spec] of Object.entries<OptionSpec>(table)) {
    const value = options[name as keyof Options];
    if (value === undefined) continue;
    if (spec.kind === "integer" || spec.kind === "number") checkNumber(flagOf(name), spec, value);
    else checkValue(flagOf(name), spec, value);
  }
}

/** The given options that belong to one table. */
export function pickOptions<Options extends object>(table: OptionTable<Options>, options: Options): Options {
  const given = Object.entries(options).filter(([name, value]) => Object.hasOwn(table, name) && value !== undefined);
  return Object.fromEntries(given) as Options;
}

/** An option takes effect or is refused. `context` ends the message: "--seed has no effect on plans". */
export function refuseIdleOptions(given: object, applicable: Iterable<string>, context: string): void {
  const known = new Set(applicable);
  const isSet = (value: unknown): boolean => value !== undefined && value !== false;
  const idle = Object.entries(given).find(([name, value]) => isSet(value) && !known.has(name));
  if (idle) throw new InputError(`${flagOf(idle[0])} has no effect ${context}`);
}
