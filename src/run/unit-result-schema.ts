import { z } from "zod";
import { FUNCTIONS } from "../logic/arithmetic.ts";
import type { BinaryOperator, Formula, FunctionName, Term, UnaryOperator } from "../logic/formula.ts";
import { PROPERTIES } from "../logic/operators.ts";
import type { Find, UnitResult } from "../search/unit.ts";

const argument = z.union([
  z.object({ kind: z.enum(["variable", "object"]), name: z.string() }),
  z.object({ kind: z.literal("wildcard") }),
]);
const operator = z.enum(Object.keys(PROPERTIES).filter((name) => !name.endsWith("[]")));

export const windowSchema = z.tuple([z.number(), z.number()]);
export const thresholdSchema = z.object({
  kind: z.literal("threshold"),
  signal: z.string(),
  args: z.array(argument).optional(),
  comparison: z.enum(["<", "<=", ">", ">="]),
  value: z.number(),
});

/** The fixed part of a template may have any. */
const term: z.ZodType<Term> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("number"), value: z.number() }),
    z.object({ kind: z.literal("signal"), name: z.string(), args: z.array(argument).optional() }),
    z.object({
      kind: z.literal("arithmetic"),
      operator: z.enum(["+", "-", "*", "/", "^"]),
      left: term,
      right: term,
    }),
    z.object({
      kind: z.literal("call"),
      name: z.enum(Object.keys(FUNCTIONS) as FunctionName[]),
      operands: z.array(term),
    }),
    z.object({
      kind: z.literal("tally"),
      operator: z.enum(["count", "share"]),
      formula,
      given: formula.optional(),
      window: windowSchema.optional(),
      over: z.object({ variable: z.string(), type: z.string() }).optional(),
    }),
    z.object({ kind: z.literal("holds"), formula }),
    z.object({
      kind: z.literal("aggregate"),
      operator: z.enum(["max", "min", "mean"]),
      operand: term,
      window: windowSchema.optional(),
    }),
    z.object({ kind: z.literal("delta"), operand: term, lag: z.number().optional() }),
  ]),
);

const formula: z.ZodType<Formula> = z.lazy(() =>
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("constant"), value: z.boolean() }),
    z.object({
      kind: z.literal("atom"),
      source: z.enum(["state", "goal", "action"]),
      name: z.string(),
      args: z.array(argument),
    }),
    z.object({ kind: z.literal("equality"), left: argument, right: argument }),
    thresholdSchema,
    z.object({
      kind: z.literal("comparison"),
      comparator: z.enum(["<", "<=", ">", ">=", "=", "!="]),
      left: term,
      right: term,
    }),
    z.object({
      kind: z.literal("unary"),
      operator: operator as z.ZodType<UnaryOperator>,
      operand: formula,
      window: windowSchema.optional(),
    }),
    z.object({
      kind: z.literal("binary"),
      operator: operator as z.ZodType<BinaryOperator>,
      left: formula,
      right: formula,
      window: windowSchema.optional(),
    }),
    z.object({ kind: z.literal("weighted"), weight: z.number(), operand: formula }),
    z.object({
      kind: z.literal("quantified"),
      quantifier: z.enum(["forall", "exists"]),
      variable: z.string(),
      type: z.string(),
      body: formula,
    }),
  ]),
);

/** For what units found, when it comes from a file or from another machine. */
export const findSchema: z.ZodType<Find> = z.object({ formula, cost: z.number().nonnegative() });

export const unitResultSchema: z.ZodType<UnitResult> = z.object({
  finds: z.array(findSchema),
  stop: z.enum(["exhausted", "budget", "memory"]),
  work: z.number().nonnegative(),
  details: z.json().optional(),
});
