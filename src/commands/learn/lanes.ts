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
    while (here && this.#isMainBusy && !hasThread()) await this.#change();
    if (here && !hasThread()) return this.runHere(here);
    this.#busyThreads++;
    try {
      return await away();
    } finally {
      this.#busyThreads--;
      this.#wake();
    }
  }

  async runHere<Value>(job: () => Promise<Value>): Promise<Value> {
    while (this.#isMainBusy) await this.#change();
    this.#isMainBusy = true;
    try {
      return await job();
    } finally {
      this.#isMainBusy = false;
      this.#wake();
    }
  }

  #change(): Promise<void> {
    return new Promise((wake) => this.#waiting.push(wake));
  }

  #wake(): void {
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
