import type { InputError } from "../../errors.ts";
import type { Source } from "./source.ts";

const KEYWORDS_BY_FEATURE = {
  "durative actions": [":durative-action", ":duration"],
  "PDDL+ processes": [":process"],
  "PDDL+ events": [":event"],
  "trajectory constraints": [":constraints", "always", "sometime", "at-most-once", "sometime-before", "sometime-after"],
  preferences: ["preference", "is-violated"],
  "probabilistic effects": ["probabilistic", ":goal-reward"],
  "non-deterministic effects and uncertain states": ["oneof", "unknown"],
  "sensing actions": [":observe", ":sensor"],
  "hierarchical (HTN) tasks": [":task", ":method", ":htn", ":expansion"],
  "multi-agent extensions": [":agent", ":private"],
  "PDDL 1.2 axioms (write them as :derived)": [":axiom"],
  "PDDL 1.2 domain extensions": [":extends", ":timeless", ":safety", ":situation", ":domain-variables"],
  "functions other than + - * /": ["^", "abs", "sqrt", "exp", "log", "sin", "cos", "tan", "min", "max"],
};

export function unsupported(feature: string, source: Source, at: number): InputError {
  return source.error(`${feature} are not supported: found ${source.quote(at).slice(0, 60)}`, at);
}

/** Throws if the word at `at`, or the head of the group there, belongs to PDDL beyond the classical part. */
export function refuseKnownFeature(source: Source, at: number): void {
  const word = source.head(at) ?? source.words[at];
  const feature = Object.entries(KEYWORDS_BY_FEATURE).find(([, keywords]) => keywords.includes(word));
  if (feature) throw unsupported(feature[0], source, at);
  const [when, what] = source.words.slice(at + 2, at + 4);
  if (word === "at" && what === "(" && !Number.isNaN(Number(when))) {
    throw unsupported("timed initial literals", source, at);
  }
}
