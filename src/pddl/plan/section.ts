import type { Step } from "../model.ts";
import { bareStep, bracketedSteps, looksLikeStep, type Names, splitNumbering } from "./line.ts";

export interface Line {
  readonly text: string;
  readonly line: number;
}

/** The lines from one announcement of a plan to the next. A log of an anytime planner has several sections. */
export class Section {
  readonly entries: { readonly step: Step; readonly time?: number }[] = [];
  /** The first line that is neither a step nor like one. */
  prose?: Line;
  private proseAfterSteps?: Line;
  private broken?: Line;
  private hasUnmarkedSteps = false;

  constructor(
    private readonly kind: "plain" | "log" | "list",
    private readonly names: Names,
  ) {}

  /** Where steps are mere words, any other line may be a misspelt step. */
  get unreadable(): Line | undefined {
    return this.broken ?? (this.hasUnmarkedSteps ? this.prose : undefined);
  }

  addSteps(steps: readonly Step[] | undefined, source: Line, time?: number): void {
    this.broken ??= steps ? this.proseAfterSteps : source;
    for (const step of steps ?? []) this.entries.push({ step, time });
  }

  addProse(source: Line): void {
    this.prose ??= source;
    if (this.entries.length > 0) this.proseAfterSteps ??= source;
  }

  /** Takes the line if it is a step or looks like one. */
  takes(source: Line, isIndented: boolean): boolean {
    const { body, isNumbered, time } = splitNumbering(source.text);
    // Madagascar prints a step at which nothing happens.
    if (isNumbered && body === "" && time === undefined) return true;
    const steps = bracketedSteps(body, source.line);
    if (!steps && !isNumbered && !(this.kind === "list" && isIndented)) {
      if (!looksLikeStep(body, this.names, this.kind !== "plain")) return false;
      this.hasUnmarkedSteps ||= this.kind === "plain" && !body.endsWith(")");
    }
    this.addSteps(steps ?? bareStep(body, source.line), source, time);
    return true;
  }
}
