import { setFlagsFromString } from "node:v8";

/**
 * A short search runs much code a little, on each of its threads. V8 would spend as long on optimising that as
 * the search takes, and on the same cores. So it is told to wait longer and to inline less. Flags hold for the whole
 * process, which is why the library leaves them alone, and they differ between versions: these are for that of Node 20.
 */
export function optimiseLess(): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString("--interrupt-budget=400000 --max-inlined-bytecode-size-cumulative=150");
}
