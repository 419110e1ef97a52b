import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { generate } from "../src/worlds/generate.ts";
import { type Run, timeProcess } from "./measure.ts";

export function repeated(count: number, item: (i: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, i) => item(i)).join(separator);
}

/** Writes the files, and gives their paths in the same order. */
export function writeFiles(folder: string, files: Readonly<Record<string, string | Uint8Array>>): string[] {
  mkdirSync(folder, { recursive: true });
  return Object.entries(files).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
}

/** A process that only calls the library's `loadData`. Like the command line, it exits with 2 on bad input. */
export function timeLoading(path: string, options: object = {}): Run {
  const script = `import { InputError, loadData } from "${pathToFileURL(resolve("dist/index.js"))}";
    await loadData(process.argv[1], ${JSON.stringify(options)}).catch((error) => process.exit(error instanceof InputError ? 2 : 70));`;
  return timeProcess(process.execPath, ["--input-type=module", "-e", script, path]);
}

/** A task folder with `scale` times 10 training plans of about 200 steps. */
export async function longPlans(out: string, scale: number, testProblems = 0): Promise<string> {
  return (await generate("rovers", { out, trainProblems: Math.round((10 * scale) / 3), testProblems, size: 40 }))
    .folder;
}

const ROADS = `(:types town) (:predicates (road ?a ?b - town) (at ?a - town) (seen ?a - town))
  (:functions (distance ?a ?b - town) (total-cost))`;

/** A trip round a ring of towns. With `rules`, every step changes which towns are reachable. */
export function roadTrip(towns: number, steps: number, rules = false): Record<string, string> {
  const leg = (i: number): string => `town-${i % towns} town-${(i + 1) % towns}`;
  const reachable = `(:derived (reachable ?b - town)
    (or (at ?b) (exists (?a - town) (and (reachable ?a) (road ?a ?b)))))`;
  return {
    "domain.pddl": `(define (domain roads) ${ROADS} ${rules ? reachable : ""}
      (:action drive :parameters (?a ?b - town) :precondition (and (at ?a) (road ?a ?b))
        :effect (and (not (at ?a)) (at ?b) (seen ?b) (increase (total-cost) (distance ?a ?b)))))`,
    "problem.pddl": `(define (problem ring) (:domain roads) (:objects ${repeated(towns, (i) => `town-${i}`)} - town)
      (:init (at town-0) ${repeated(towns, (i) => `(road ${leg(i)}) (= (distance ${leg(i)}) ${i % 90})`)})
      (:goal (and ${repeated(Math.min(towns, steps), (i) => `(seen town-${(i + 1) % towns})`)})))`,
    plan: repeated(steps, (i) => `(drive ${leg(i)})`),
  };
}

/** A domain without parameters, as compilers write them. Its actions have some hundred different shapes. */
export function groundedTask(actions: number): Record<string, string> {
  const facts = (i: number, count: number): string => repeated(count, (k) => `(fact-${(i + k) % actions})`, " ");
  const action = (i: number): string =>
    `(:action act-${i} :parameters () :precondition (and ${facts(i, i % 17)}) :effect (and ${facts(i, 1 + (i % 13))}))`;
  return {
    "domain.pddl": `(define (domain ground) (:predicates ${facts(0, actions)}) ${repeated(actions, action)})`,
    "problem.pddl": "(define (problem one) (:domain ground) (:init) (:goal (fact-0)))",
    plan: "(act-0)",
  };
}
