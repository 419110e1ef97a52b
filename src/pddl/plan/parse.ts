import { InputError } from "../../errors.ts";
import type { Step } from "../model.ts";
import { bareStep, bracketedSteps, listedSteps, looksLikeStep, type Names, splitNumbering } from "./line.ts";
import { scoreAfter } from "./score.ts";

export interface Plan {
  readonly steps: readonly Step[];
  readonly score?: number;
}

/** How planners announce a plan. POPF and OPTIC do so in a comment. */
const ANNOUNCEMENT =
  /found legal plan|found plan|plan found|solution found|plan computed|empty plan solves|^0 actions in the plan/;
const ANNOUNCING_COMMENT = /^;;;; solution found|^; plan found with metric/;
/** The semicolon in LPG's `[D:1.00; C:1.00]` starts no comment. */
const LPG_BRACKET = /(\[d:\s*[\d.]+);/;
const LIST_HEADING = /^(?:sequential|timetriggered)plan(?::|\(\[(.*)\]\))$/;

interface Line {
  readonly text: string;
  readonly line: number;
}

/** The lines from one announcement to the next. A log of an anytime planner has several. */
class Section {
  readonly entries: { readonly step: Step; readonly time?: number }[] = [];
  unreadable?: Line;
  /** The first line that is no step. It is harmless unless steps stand on both sides of it. */
  prose?: Line;

  constructor(
    readonly kind: "plain" | "log" | "list",
    private readonly names: Names,
  ) {}

  add(steps: readonly Step[] | undefined, source: Line, time?: number): void {
    if (!steps) this.unreadable ??= source;
    else if (this.entries.length > 0) this.unreadable ??= this.prose;
    this.prose = undefined;
    for (const step of steps ?? []) this.entries.push({ step, time });
  }

  /** Takes the line if it is a step or looks like one. */
  takes(text: string, line: number, isIndented: boolean): boolean {
    const { body, isNumbered, time } = splitNumbering(text);
    // Madagascar prints a step at which nothing happens.
    if (isNumbered && body === "" && time === undefined) return true;
    const steps = bracketedSteps(body, line);
    const isStep = steps || isNumbered || (this.kind === "list" && isIndented);
    if (!isStep && !looksLikeStep(text, this.names, this.kind !== "plain")) return false;
    this.add(steps ?? bareStep(body, line), { text, line }, time);
    return true;
  }
}

function stepsOf(sections: readonly Section[], names: Names, file: string | undefined): Step[] {
  const section = sections.findLast(({ entries, unreadable }, i) => entries.length > 0 || (i > 0 && unreadable));
  const unreadable = section?.unreadable ?? (sections.length === 1 ? sections[0].unreadable : undefined);
  if (unreadable) {
    const reason = `cannot read "${unreadable.text.slice(0, 60)}" as a step such as (move a b)`;
    throw new InputError(reason, { file, line: unreadable.line });
  }
  if (!section) {
    const { prose } = sections[0];
    if (sections.length > 1 || !prose) return [];
    throw new InputError(`found no plan, only text such as "${prose.text.slice(0, 60)}"`, { file, line: prose.line });
  }
  const { entries } = section;
  if (entries.every(({ time }) => time !== undefined)) entries.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  // FF reaches a disjunctive goal by a step of its own.
  if (entries.at(-1)?.step.action === "reach-goal" && !names.actions.has("reach-goal")) entries.pop();
  return entries.map(({ step }) => step);
}

/** Reads a plan file or a planner's log. Of several plans, it takes the last. */
export function parsePlan(text: string, names: Names, file?: string): Plan {
  const sections = [new Section("plain", names)];
  const begin = (kind: Section["kind"]): Section => sections[sections.push(new Section(kind, names)) - 1];
  let score: number | undefined;
  for (const [i, raw] of text
    .toLowerCase()
    .split(/\r\n?|\n/)
    .entries()) {
    const line = i + 1;
    const semicolon = raw.includes(";") ? raw.replace(LPG_BRACKET, "$1,").indexOf(";") : -1;
    const code = (semicolon < 0 ? raw : raw.slice(0, semicolon)).trim();
    const section = sections[sections.length - 1];
    const heading = LIST_HEADING.exec(code);
    if (heading) begin("list").add(listedSteps(heading[1] ?? "", line), { text: code, line });
    else if (code !== "" && !section.takes(code, line, /^\s/.test(raw))) {
      if (ANNOUNCEMENT.test(code)) begin("log");
      else section.prose ??= { text: code, line };
    }
    if (semicolon < 0) continue;
    const comment = raw.slice(semicolon);
    if (ANNOUNCING_COMMENT.test(comment)) begin("log");
    score = scoreAfter(comment, score, file, line);
  }
  return { steps: stepsOf(sections, names, file), score };
}
