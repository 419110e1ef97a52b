export type { PlanInputs, Validation } from "../pddl/validate.ts";
export { loadData } from "./load.ts";
export type { DataInput, FactInput, StateInput, StateTrace } from "./memory/input.ts";
export { type MakeOptions, makeDataset } from "./memory/make.ts";
export type { ReadOptions } from "./options.ts";
export { validatePlan, validatePlanText } from "./plans/validate.ts";
export type { SignalTrace } from "./signals/records.ts";
