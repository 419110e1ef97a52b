import type { PlanInputs, Validation } from "../../pddl/validate.ts";
import { MAX_PDDL_MEGABYTES, readText } from "../text.ts";

/** Replays a plan, given the texts of the domain, the problem and the plan. `files` names them in messages. */
export async function validatePlanText(texts: PlanInputs, files?: Partial<PlanInputs>): Promise<Validation> {
  return (await import("../../pddl/validate.ts")).validateTexts(texts, files);
}

/** Replays the plan in a file. An invalid plan is a result; a file that cannot be read is an InputError. */
export async function validatePlan(domainFile: string, problemFile: string, planFile: string): Promise<Validation> {
  const [domain, problem, plan] = [domainFile, problemFile, planFile].map((file) => readText(file, MAX_PDDL_MEGABYTES));
  return validatePlanText({ domain, problem, plan }, { domain: domainFile, problem: problemFile, plan: planFile });
}
