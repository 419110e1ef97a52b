import { InputError } from "../../errors.ts";
import type { Vocabulary } from "../../logic/dataset.ts";
import type { Formula } from "../../logic/formula.ts";
import { Gauge } from "../../monitor/gauge/gauge.ts";
import { Ungauged } from "../../monitor/gauge/skeleton.ts";
import { type Monitor, type MonitorSetting, monitorOf, subjectOf, type Verdict } from "../../monitor/monitor.ts";
import type { MonitorState } from "../../monitor/sensors.ts";
import type { Message, MessageReader } from "./message.ts";

export interface Answer {
  /** The number of the latest state in its trace, from 0. */
  readonly step: number;
  /** "true" or "false" once no continuation can change it, and at the end of the trace. */
  readonly verdict: Verdict;
  /** Whether the formula holds if the trace ends here. */
  readonly holds: boolean;
  /** From -1 to 1, if the trace ends here. Null if it cannot be kept in constant memory. */
  readonly robustness: number | null;
  /** With the first state of a trace: why there is no robustness. */
  readonly warning?: string;
  readonly end?: true;
}

/** What follows the traces of one world. */
interface Follower {
  readonly start: Monitor;
  readonly gauge?: Gauge;
  readonly warning?: string;
}

/** Follows one trace after another, in constant memory. */
export class MonitorStream {
  private follower?: Follower;
  private current?: { readonly monitor: Monitor; readonly answer: Answer };
  private trace?: string;

  /** Use `openMonitor`. */
  constructor(
    private readonly formula: Formula,
    private setting: MonitorSetting,
    private readonly vocabulary: Vocabulary,
    private readonly reader: MessageReader,
    waitsForWorld: boolean,
  ) {
    if (!waitsForWorld) this.follower = this.followerOf(setting);
  }

  /** Takes what a line of `tracelaw monitor` holds. A bad one throws an InputError, and the trace goes on without it. */
  answer(json: unknown): Answer | { readonly ready: true } {
    const { current, trace, follower, setting } = this;
    try {
      return this.take(this.reader.read(json));
    } catch (error) {
      Object.assign(this, { current, trace, follower, setting });
      throw error;
    }
  }

  private take({ state, ends, trace, world }: Message): Answer | { readonly ready: true } {
    if (state && trace !== undefined && trace !== this.trace) {
      if (this.trace !== undefined) this.current = undefined;
      this.trace = trace;
    }
    if (world) this.enter(world);
    if (state) this.step(state);
    if (!this.current) {
      if (ends) throw new InputError("there is no trace to end: a trace needs at least one state");
      return { ready: true };
    }
    const { answer } = this.current;
    if (!ends) return answer;
    this.current = undefined;
    return { ...answer, verdict: `${answer.holds}`, end: true };
  }

  private enter(world: NonNullable<Message["world"]>): void {
    const setting = { ...this.setting, ...world };
    if (JSON.stringify(setting) === JSON.stringify(this.setting) && this.follower) return;
    if (this.current)
      throw new InputError('"objects" and "goal" cannot change within a trace; send {"end": true} first');
    this.follower = this.followerOf(setting);
    this.setting = setting;
  }

  private step(state: MonitorState): void {
    this.follower ??= this.followerOf(this.setting);
    const { start, gauge, warning } = this.follower;
    const monitor = (this.current?.monitor ?? start).step(state);
    const [step, holds] = [(this.current?.answer.step ?? -1) + 1, monitor.finish()];
    if (step === 0) gauge?.clear();
    const answer = { step, verdict: monitor.verdict, holds, robustness: gauge?.step(state, holds) ?? null };
    this.current = { monitor, answer: step === 0 && warning ? { ...answer, warning } : answer };
  }

  private followerOf(setting: MonitorSetting): Follower {
    const subject = subjectOf(this.formula, setting);
    const start = monitorOf(subject);
    try {
      return { start, gauge: new Gauge(subject, this.vocabulary) };
    } catch (error) {
      if (!(error instanceof Ungauged)) throw error;
      return { start, warning: `there is no robustness, because ${error.message}` };
    }
  }
}
