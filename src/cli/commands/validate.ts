import { countOf } from "../../count.ts";
import { type CommandSpec, EXIT } from "../command.ts";

export default {
  arguments: "<domain> <problem> <plan>",
  summary: "replay one plan, and say whether it is valid",
  options: {},
  async run([domain, problem, plan]) {
    const { validatePlan } = await import("../../data/plans/validate.ts");
    const result = await validatePlan(domain, problem, plan);
    const { valid, steps, reason, line, metric, warnings } = result;
    const text = valid
      ? `valid: ${countOf(steps, "step")}${metric === undefined ? "" : `, metric ${Number(metric.toPrecision(12))}`}`
      : `invalid: ${line === undefined ? "" : `${plan}:${line}: `}${reason}`;
    return { json: result, text: () => text, warnings, exitCode: valid ? EXIT.done : EXIT.negativeVerdict };
  },
} satisfies CommandSpec;
