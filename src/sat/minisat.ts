import { LimitReached, spendOrStop, type WorkMeter } from "../work-meter.ts";
import { createRuntime, GLOBAL, heapSize, type Runtime, SOLVER_FIELD } from "./minisat-runtime.ts";
import type { Clause, ClauseSink, Model } from "./wcnf.ts";

const WORK = { start: 100, clause: 0.4, propagation: 0.12, modelVariable: 0.05 };
const WORD = 2 ** 32;

/** An incremental SAT solver. Any call may throw LimitReached. */
export class MiniSat implements ClauseSink {
  private readonly fields: number;
  private variables = 0;
  private buffer = 0;
  private bufferLength = 0;
  private propagations = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly meter: WorkMeter,
  ) {
    runtime.HEAP32[GLOBAL.variableCount] = 0;
    runtime._createTheSolver();
    this.fields = runtime.HEAP32[GLOBAL.solver] / 4;
  }

  /** From now on each decision makes a variable false, and does not repeat the value that it had last. */
  forgetPhases(): void {
    this.runtime.HEAP32[this.fields + SOLVER_FIELD.phaseSaving] = 0;
  }

  newVariable(): number {
    return ++this.variables;
  }

  add(clause: Clause): void {
    spendOrStop(this.meter, WORK.clause);
    const runtime = this.runtime;
    if (clause.length >= this.bufferLength) {
      runtime._free(this.buffer);
      this.bufferLength = 2 * clause.length + 16;
      this.buffer = runtime._malloc(4 * this.bufferLength);
    }
    const heap = runtime.HEAP32;
    const start = this.buffer >> 2;
    for (let i = 0; i < clause.length; i++) heap[start + i] = clause[i];
    heap[start + clause.length] = 0;
    runtime._addClause(this.buffer);
  }

  /** A model, or undefined if it is proved that there is none. */
  solve(): Model | undefined {
    const runtime = this.runtime;
    const { HEAP32: words, HEAPU8: bytes } = runtime;
    const allowed = Math.ceil(this.meter.left / WORK.propagation);
    const budget = Math.min(this.propagations + allowed, Number.MAX_SAFE_INTEGER);
    words.set([budget % WORD, budget / WORD], this.fields + SOLVER_FIELD.propagationBudget);
    runtime._ensureVar(this.variables);
    const found = runtime._solve();

    const counter = this.fields + SOLVER_FIELD.propagations;
    const before = this.propagations;
    this.propagations = (words[counter] >>> 0) + words[counter + 1] * WORD;
    spendOrStop(this.meter, (this.propagations - before) * WORK.propagation + this.variables * WORK.modelVariable);
    if (!found && bytes[4 * (this.fields + SOLVER_FIELD.mayBeSatisfiable)]) throw new LimitReached("budget");
    if (!found) return undefined;
    const values = runtime._getSolution() - 1;
    const model = [false];
    for (let variable = 1; variable <= this.variables; variable++) model.push(bytes[values + variable] === 0);
    return model;
  }

  /** Calls the C++ destructor, the second entry of the solver's method table. */
  dispose(): void {
    const { HEAP32: words } = this.runtime;
    this.runtime.dynCall_vi(words[words[this.fields] / 4 + 1], 4 * this.fields);
    this.runtime._free(this.buffer);
  }
}

/** A new heap costs more than solving a small instance, and makes V8 collect garbage. So a thread keeps its last one. */
let spare: { heapBytes: number; runtime: Runtime } | undefined;

/** Lends a fresh solver to `use`, which must not keep it. */
export function withMiniSat<Value>(memoryBytes: number, meter: WorkMeter, use: (solver: MiniSat) => Value): Value {
  spendOrStop(meter, WORK.start);
  const heapBytes = heapSize(memoryBytes);
  const kept = spare?.heapBytes === heapBytes ? spare.runtime : undefined;
  spare = undefined;
  const runtime = kept ?? createRuntime(heapBytes);
  let solver: MiniSat | undefined;
  try {
    solver = new MiniSat(runtime, meter);
    return use(solver);
  } catch (error) {
    // A limit is noticed between two calls of MiniSat. Anything else may have left its heap in disorder.
    if (!(error instanceof LimitReached)) solver = undefined;
    // Emscripten throws a string when its heap is full.
    throw typeof error === "string" ? new LimitReached("memory") : error;
  } finally {
    solver?.dispose();
    if (solver) spare = { heapBytes, runtime };
  }
}
