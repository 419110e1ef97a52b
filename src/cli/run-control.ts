import type { Progress, RunControl } from "../task/run-control.ts";
import { interruptibly } from "./interrupts.ts";
import { isTerminal, printable } from "./streams.ts";

const BAR_STEPS = 1000;

function describe({ phase, label, best }: Progress): string {
  const leader = best ? `  best ${(best.accuracy * 100).toFixed(0)}%: ${best.formula}` : "";
  return printable(`${label === undefined ? "" : `${label}: `}${phase}${leader}`);
}

/** Runs a long job with a progress bar on a terminal, and a signal that Ctrl-C aborts. */
export async function withRunControl<Value>(job: (control: RunControl) => Promise<Value>): Promise<Value> {
  const bar = isTerminal("stderr")
    ? new (await import("cli-progress")).SingleBar({
        format: "{bar} {percentage}%  {status}",
        barsize: 16,
        clearOnComplete: true,
        linewrap: true,
      })
    : undefined;
  bar?.start(BAR_STEPS, 0, { status: "" });
  try {
    return await interruptibly((signal) =>
      job({
        signal,
        onProgress: bar && ((progress) => bar.update(progress.fraction * BAR_STEPS, { status: describe(progress) })),
      }),
    );
  } finally {
    bar?.stop();
  }
}
