import { setImmediate } from "node:timers/promises";

const WORK_BETWEEN_PAUSES = 20_000;

/** Lets Ctrl-C and timers be heard, and throws if they abort the signal. */
export async function pause(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}

/** Counts work against a limit. It is never timed, so that a search repeats; one unit is about a microsecond on one core. */
export class WorkMeter {
  spent = 0;
  #lastPause = 0;

  constructor(
    public limit = Infinity,
    private readonly signal?: AbortSignal,
  ) {}

  get left(): number {
    return this.limit - this.spent;
  }

  get isSpent(): boolean {
    return this.spent >= this.limit;
  }

  spend(work: number): void {
    this.spent += work;
  }

  /** Raises the limit, if need be, so that this share of it is still left. */
  reserve(share: number): void {
    this.limit = Math.max(this.limit, this.spent + share * this.limit);
  }

  /** Pauses if much work was done since the last pause. */
  async pause(): Promise<void> {
    if (this.spent - this.#lastPause < WORK_BETWEEN_PAUSES) return;
    this.#lastPause = this.spent;
    await pause(this.signal);
  }
}

/** Thrown when work or memory runs out. It says nothing about whether there is an answer. */
export class LimitReached extends Error {
  constructor(readonly stop: "budget" | "memory") {
    super(`the search ran out of ${stop}`);
  }
}

export function spendOrStop(meter: WorkMeter, work: number): void {
  meter.spend(work);
  if (meter.spent > meter.limit) throw new LimitReached("budget");
}

export function stopIfSpent(meter: WorkMeter): void {
  if (meter.isSpent) throw new LimitReached("budget");
}
