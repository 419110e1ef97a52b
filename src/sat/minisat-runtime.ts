import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { LimitReached } from "../work-meter.ts";

/** logic-solver's Emscripten build of MiniSat. It holds one solver at a time. */
export interface Runtime {
  readonly HEAP32: Int32Array;
  readonly HEAPU8: Uint8Array;
  _createTheSolver(): void;
  _ensureVar(variable: number): void;
  _addClause(zeroEndedLiterals: number): number;
  _solve(): number;
  _getSolution(): number;
  _malloc(bytes: number): number;
  _free(address: number): void;
  dynCall_vi(method: number, self: number): void;
}

/** Where that build keeps what it does not export, as indexes of 32-bit words. */
export const GLOBAL = { variableCount: 962, solver: 964 } as const;
export const SOLVER_FIELD = {
  phaseSaving: 22,
  propagations: 46,
  mayBeSatisfiable: 123,
  propagationBudget: 168,
} as const;

/**
 * As published, the build has a fixed heap, prints when that is full, and lifts MiniSat's budget at every call.
 * The first edit lets it take Emscripten's usual settings; the second leaves the budget in place.
 */
const EDITS = [
  ["C_MINISAT=(function(){", "return(function(Module){"],
  ["c[f+8>>2]=-1;c[f+12>>2]=-1;if(c[e+304>>2]|0)", "if(c[e+304>>2]|0)"],
];

type Factory = (settings: { TOTAL_MEMORY: number; print(): void; printErr(): void }) => Runtime;
let factory: Factory | undefined;

function loadFactory(): Factory {
  const filename = createRequire(import.meta.filename).resolve("logic-solver/minisat.js");
  let source = readFileSync(filename, "utf8");
  for (const [published, edited] of EDITS) {
    if (!source.includes(published)) throw new Error(`${filename} is not the MiniSat of logic-solver 2.0.1`);
    source = source.replace(published, edited);
  }
  return compileFunction(source, [], { filename })();
}

const HEAP_STEP = 2 ** 24;
const LARGEST_HEAP = 2 ** 30;

/** The nearest size that a heap can have. The system provides its pages only as they are used. */
export function heapSize(bytes: number): number {
  return Math.min(LARGEST_HEAP, HEAP_STEP * Math.max(1, Math.floor(bytes / HEAP_STEP)));
}

/** Under a limit on address space, the heap is as large as the system allows. */
export function createRuntime(heapBytes: number): Runtime {
  factory ??= loadFactory();
  const ignore = (): void => {};
  try {
    return factory({ TOTAL_MEMORY: heapBytes, print: ignore, printErr: ignore });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    if (heapBytes === HEAP_STEP) throw new LimitReached("memory");
    return createRuntime(heapSize(heapBytes / 4));
  }
}
