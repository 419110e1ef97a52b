import { BASELINES, NEURAL_OPTIONS, type NeuralOptions } from "../learn/neural-options.ts";
import {
  LANGUAGE_OPTIONS,
  type LanguageOptions,
  LEARN_OPTIONS,
  type LearnOptions,
  MACHINE_OPTIONS,
  type MachineOptions,
} from "../learn/options.ts";
import { type OptionTable, pickOptions } from "../option-table.ts";

const LEARNERS = ["auto", "enumerate", "maxsat", "tlnet", ...BASELINES] as const;
export type Learner = (typeof LEARNERS)[number];

export interface CompareOptions
  extends LanguageOptions,
    MachineOptions,
    Omit<NeuralOptions, "baseline">,
    Pick<LearnOptions, "select" | "timeout" | "seed" | "out"> {
  readonly learners?: readonly Learner[];
  readonly seeds?: number;
}

const { baseline: _, ...TRAINING_OPTIONS } = NEURAL_OPTIONS;

export const COMPARE_OPTIONS: OptionTable<CompareOptions> = {
  learners: { kind: "list", choices: LEARNERS, help: "engines and TLNet baselines to compare (default: auto,tlnet)" },
  seeds: { kind: "integer", min: 1, max: 1000, help: "runs of each learner (default: 3)" },
  seed: { ...LEARN_OPTIONS.seed, help: "the first seed (default: 0)" },
  timeout: { ...LEARN_OPTIONS.timeout, help: "stop each run after so many seconds" },
  select: LEARN_OPTIONS.select,
  out: { kind: "text", placeholder: "file", help: "save the JSON comparison, which `report` can show" },
  ...LANGUAGE_OPTIONS,
  ...MACHINE_OPTIONS,
  ...TRAINING_OPTIONS,
};

/** Each learner gets the options that mean something to it. */
export function optionsFor(learner: Learner, options: CompareOptions, seed: number): LearnOptions {
  const { select, timeout, jobs, memory, solver } = options;
  const shared = { ...pickOptions<LanguageOptions>(LANGUAGE_OPTIONS, options), select, timeout, jobs, memory, seed };
  if (learner === "enumerate") return { ...shared, engine: learner };
  if (learner === "auto" || learner === "maxsat") return { ...shared, engine: learner, solver };
  const training = pickOptions<NeuralOptions>(NEURAL_OPTIONS, options);
  return { ...shared, ...training, engine: "tlnet", baseline: learner === "tlnet" ? undefined : learner };
}
