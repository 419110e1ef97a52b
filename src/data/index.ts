export type { PlanInputs, Validation } from "../pddl/validate.ts";
export { loadData } from "./load.ts";
export type { ReadOptions } from "./options.ts";
export { validatePlan, validatePlanText } from "./plans/validate.ts";
