import type { Runner } from "../../search/unit.ts";

/**
 * Lets as many jobs run at once as the runner has threads, in the order in which they come. The main thread counts as
 * one of those: its code is already optimised, where one more thread would spend most of a short search warming up.
 */
export class Lanes {
  #busyThreads = 0;
  #isMainBusy = false;
  readonly #waiting: (() => void)[] = [];

  constructor(private readonly runner: Pick<Runner, "capacity">) {}

  /** Runs `away` if another thread is free, and else `here`. Without that, it does not wait for a free one. */
  async run<Value>(away: () => Promise<Value>, here?: () => Promise<Value>): Promise<Value> {
    const hasThread = (): boolean => this.#busyThreads < this.runner.capacity() - 1;
    while (here && this.#isMainBusy && !hasThread()) await new Promise<void>((wake) => this.#waiting.push(wake));
    const isHere = here && !hasThread();
    if (isHere) this.#isMainBusy = true;
    else this.#busyThreads++;
    try {
      return await (isHere ? here() : away());
    } finally {
      if (isHere) this.#isMainBusy = false;
      else this.#busyThreads--;
      for (const wake of this.#waiting.splice(0)) wake();
    }
  }
}
