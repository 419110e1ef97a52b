import { cached } from "../cached.ts";
import type {
  Aggregate,
  ArithmeticOperator,
  Binary,
  Comparator,
  Formula,
  FunctionName,
  Tally,
  Term,
  TimeWindow,
  Unary,
} from "../logic/formula.ts";
import { DUALS } from "../logic/negation.ts";
import { isArithmetic, operandsOfTerm } from "../logic/structure.ts";
import type { Readings, Sensors } from "./sensors.ts";

/** One operator of a small core language. Operands are earlier instructions, by index; an input's is its number. */
export interface LogicInstruction {
  readonly operator: "true" | "input" | "not" | "and" | "iff" | "next" | "until" | "previous" | "since" | "compare";
  readonly a: number;
  readonly b: number;
  readonly window?: TimeWindow;
  readonly comparator?: Comparator;
}

/** A tally counts the states in which `a` holds, among those in which `b` does. */
export type TermInstruction = { readonly isTerm: true } & TermCode;
type TermCode =
  | { readonly operator: "number"; readonly value: number }
  | { readonly operator: "reading"; readonly a: number }
  | { readonly operator: "holds"; readonly a: number }
  | { readonly operator: "operation"; readonly name: ArithmeticOperator | FunctionName; readonly operands: number[] }
  | { readonly operator: "delta"; readonly a: number; readonly lag?: number }
  | {
      readonly operator: (Tally | Aggregate)["operator"];
      readonly a: number;
      readonly b: number;
      readonly window?: TimeWindow;
    };

export type Instruction = LogicInstruction | TermInstruction;

export function isTerm(instruction: Instruction): instruction is TermInstruction {
  return "isTerm" in instruction;
}

/** A ground formula whose atoms are numbered, so that all instances of a quantified formula share one program. */
export interface Program {
  readonly instructions: readonly Instruction[];
  readonly root: number;
  readonly inputCount: number;
  /** Terms whose values in the first state are wanted, whatever the verdict. */
  readonly watched?: readonly number[];
}

function inputFor(inputs: Map<number, number>, sensor: number): number {
  return cached(inputs, sensor, () => inputs.size);
}

class Compiler {
  readonly instructions: Instruction[] = [{ operator: "true", a: 0, b: 0 }];
  /** The inputs, by the sensor that feeds each. */
  readonly truths = new Map<number, number>();
  readonly numbers = new Map<number, number>();
  private readonly known = new Map<string, number>();

  constructor(private readonly sensors: Sensors) {}

  compile(formula: Formula): number {
    if (formula.kind === "constant") return formula.value ? 0 : this.not(0);
    if (formula.kind === "unary") return this.unary(formula, this.compile(formula.operand));
    if (formula.kind === "binary") return this.binary(formula, this.compile(formula.left), this.compile(formula.right));
    if (formula.kind === "comparison" && !(isArithmetic(formula.left) && isArithmetic(formula.right))) {
      const { left, comparator, right } = formula;
      return this.add({ operator: "compare", a: this.term(left), b: this.term(right), comparator });
    }
    if (formula.kind !== "atom" && formula.kind !== "threshold" && formula.kind !== "comparison") {
      throw new RangeError("the formula is not ground");
    }
    const input = this.emit("input", inputFor(this.truths, this.sensors.add(formula)));
    // The action that leaves a state is reported with the next one.
    return formula.kind === "atom" && formula.source === "action" ? this.emit("next", input) : input;
  }

  term(term: Term): number {
    return this.add({ isTerm: true, ...this.codeOf(term) });
  }

  private codeOf(term: Term): TermCode {
    switch (term.kind) {
      case "number":
        return { operator: "number", value: term.value };
      case "signal":
        return { operator: "reading", a: inputFor(this.numbers, this.sensors.addNumber(term)) };
      case "holds":
        return { operator: "holds", a: this.compile(term.formula) };
      case "tally": {
        const [f, given] = [this.compile(term.formula), term.given ? this.compile(term.given) : 0];
        return { operator: term.operator, a: this.emit("and", given, f), b: given, window: term.window };
      }
      case "aggregate":
        return { operator: term.operator, a: this.term(term.operand), b: 0, window: term.window };
      case "delta":
        return { operator: "delta", a: this.term(term.operand), lag: term.lag };
      default: {
        const operands = operandsOfTerm(term).map((operand) => this.term(operand));
        return { operator: "operation", name: term.kind === "call" ? term.name : term.operator, operands };
      }
    }
  }

  private emit(operator: LogicInstruction["operator"], a: number, b = 0, window?: TimeWindow): number {
    return this.add({ operator, a, b, window }, `${operator} ${a} ${b} ${window}`);
  }

  private add(instruction: Instruction, key = JSON.stringify(instruction)): number {
    return cached(this.known, key, () => this.instructions.push(instruction) - 1);
  }

  private not(f: number): number {
    const operand = this.instructions[f];
    return operand.operator === "not" ? operand.a : this.emit("not", f);
  }

  private unary({ operator, window }: Pick<Unary, "operator" | "window">, f: number): number {
    switch (operator) {
      case "!":
        return this.not(f);
      case "X":
        return this.emit("next", f);
      case "Y":
        return this.emit("previous", f);
      case "F":
        return this.emit("until", 0, f, window);
      case "O":
        return this.emit("since", 0, f, window);
      default:
        return this.not(this.unary({ operator: DUALS[operator], window }, this.not(f)));
    }
  }

  private binary({ operator, window }: Binary, f: number, g: number): number {
    switch (operator) {
      case "&":
        return this.emit("and", f, g);
      case "|":
        return this.not(this.emit("and", this.not(f), this.not(g)));
      case "->":
        return this.not(this.emit("and", f, this.not(g)));
      case "<->":
        return this.emit("iff", f, g);
      case "U":
        return this.emit("until", f, g, window);
      case "W":
        return this.not(this.emit("until", this.not(g), this.emit("and", this.not(f), this.not(g))));
      case "R":
        return this.not(this.emit("until", this.not(f), this.not(g)));
      case "S":
        return this.emit("since", f, g, window);
    }
  }
}

/** A program, and for each of its inputs the sensor that feeds it. */
export interface WiredProgram {
  readonly program: Program;
  readonly truths: readonly number[];
  readonly numbers: readonly number[];
}

/** The formula and the terms to watch must be ground. */
export function compile(formula: Formula, sensors: Sensors, terms?: readonly Term[]): WiredProgram {
  const compiler = new Compiler(sensors);
  const [root, watched] = [compiler.compile(formula), terms?.map((term) => compiler.term(term))];
  const [truths, numbers] = [[...compiler.truths.keys()], [...compiler.numbers.keys()]];
  const program = { instructions: compiler.instructions, root, inputCount: truths.length, watched };
  return { program, truths, numbers };
}

/** What a program reads of one state. */
export interface Inputs {
  /** A "0" or a "1" for each input. */
  readonly truths: string;
  readonly numbers: readonly number[];
}

export function inputsOf(wiring: Omit<WiredProgram, "program">, readings: Readings): Inputs {
  let truths = "";
  for (const sensor of wiring.truths) truths += readings.truths[sensor] ? "1" : "0";
  const numbers = wiring.numbers.length > 0 ? wiring.numbers.map((sensor) => readings.numbers[sensor]) : wiring.numbers;
  return { truths, numbers };
}
