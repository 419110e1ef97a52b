import { existsSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { InputError, type Place } from "../../errors.ts";
import { readText } from "../text.ts";
import type { SignalOptions } from "./options.ts";
import { type Predicate, parsePredicate } from "./parse-predicate.ts";

const MAX_PREDICATES = 1000;

interface Definition {
  readonly text: string;
  readonly place?: Place;
}

function definitionsIn(file: string): Definition[] {
  return readText(file)
    .split(/\r\n?|\n/)
    .map((line, i) => ({
      text: line.replace(/("(?:\\.|[^"\\]){0,200}")|#.*/g, "$1").trim(),
      place: { file, line: i + 1 },
    }))
    .filter(({ text }) => text !== "");
}

/** Only the parts of a data folder own the predicates.txt beside them; any other file is just its neighbour. */
function predicatesFileBeside(dataFile: string): string | undefined {
  const file = join(dirname(dataFile), "predicates.txt");
  return /^(train|test)$/i.test(parse(dataFile).name) && existsSync(file) ? file : undefined;
}

function parseAll(definitions: readonly Definition[], signals: readonly string[]): Map<string, Predicate> {
  if (definitions.length > MAX_PREDICATES) {
    throw new InputError(`more predicates than the limit of ${MAX_PREDICATES}`, definitions[MAX_PREDICATES].place);
  }
  const predicates = new Map<string, Predicate>();
  for (const { text, place } of definitions) {
    const predicate = parsePredicate(text, signals, place);
    if (predicates.has(predicate.name)) throw new InputError(`predicate "${predicate.name}" is defined twice`, place);
    predicates.set(predicate.name, predicate);
  }
  return predicates;
}

/** Those of the file, then those given one by one, which replace any of the same name. */
export function predicatesFor(options: SignalOptions, signals: readonly string[], dataFile?: string): Predicate[] {
  const file = options.predicates ?? (dataFile && predicatesFileBeside(dataFile));
  const given = (options.predicate ?? []).map((text) => ({ text }));
  return [...new Map([...parseAll(file ? definitionsIn(file) : [], signals), ...parseAll(given, signals)]).values()];
}
