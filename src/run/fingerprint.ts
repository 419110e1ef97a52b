import { createHash } from "node:crypto";
import { cached } from "../cached.ts";
import { declared } from "../engines/list.ts";
import type { Json, Unit } from "../search/unit.ts";
import { digestWithoutFluents, traceDigest } from "../task/identity.ts";
import { MACHINE_OPTIONS, type SearchOptions } from "../task/options.ts";
import type { Task } from "../task/task.ts";

/** What a search was run on. A run may go on from a saved file only if both have the same. */
export interface Fingerprint {
  readonly data: string;
  readonly options: Readonly<Record<string, Json>>;
}

/** These say where and how long a search runs, not what it looks for. Some hold paths and passwords. */
const CIRCUMSTANCES = [
  ...Object.keys({ ...MACHINE_OPTIONS, ...declared("machineOptions") }),
  "timeout",
  "out",
  "resume",
  "queue",
];
const DIGEST_CHARACTERS = 22;

function digestOfText(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, DIGEST_CHARACTERS);
}

export function digestOf(value: unknown): string {
  return digestOfText(JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part)));
}

function describeExamples({ examples, vocabulary, language }: Task): string[] {
  // Costs that no formula can mention do not change a search.
  const digest = vocabulary.fluents || language.template ? traceDigest : digestWithoutFluents;
  return examples.map(({ trace, weight, count }) => [digest(trace), weight, count].join(" "));
}

/** The options that say what a search looks for. */
export function lookedFor(options: SearchOptions): Fingerprint["options"] {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !CIRCUMSTANCES.includes(name)));
}

/** The data is digested only when that is read, which a run that prints text never does. */
export function fingerprintOf(tasks: readonly Task[], options: SearchOptions): Fingerprint {
  let data: string | undefined;
  return {
    get data(): string {
      data ??= digestOfText(JSON.stringify(tasks.map((task) => describeExamples(task).sort())));
      return data;
    },
    options: lookedFor(options),
  };
}

const taskDigests = new WeakMap<Task, string>();

/** Names one unit of one task, the same way in every run. */
export function unitKey(task: Task, { kind, ...fields }: Unit): string {
  // Those of the problems' objects that a search may name are among its constants.
  const vocabulary = { ...task.vocabulary, objects: undefined, glossary: undefined };
  const taskDigest = cached(taskDigests, task, () => digestOf([vocabulary, task.language, describeExamples(task)]));
  // Saved checkpoints know their units by this spelling.
  return digestOf([taskDigest, { engine: kind, ...fields }]);
}
