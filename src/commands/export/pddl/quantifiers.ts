import {
  type Argument,
  atom,
  FALSE,
  type Formula,
  type Quantified,
  quantified,
  TRUE,
  unary,
} from "../../../logic/formula.ts";
import { isJunction, mapChildren, operandsOf } from "../../../logic/structure.ts";
import { objectNamesOf, type Trace } from "../../../logic/trace.ts";
import type { Domain } from "../../../pddl/model.ts";
import type { Additions } from "./additions.ts";
import {
  all,
  any,
  equal,
  isLiteral,
  isTrue,
  joined,
  keyOf,
  nameOf,
  not,
  operatorOf,
  substituted,
  variable,
  variablesOf,
} from "./algebra.ts";

/** Simplifying settles after two or three rounds. */
const MOST_ROUNDS = 6;

/** What the variable must equal for the formula to hold, if anything. */
export function pinOf(name: string, formula: Formula): Argument | undefined {
  const isOwn = (each: Argument): boolean => each.kind === "variable" && each.name === name;
  if (formula.kind === "equality" && isOwn(formula.left)) return formula.right;
  if (formula.kind === "equality" && isOwn(formula.right)) return formula.left;
  if (!isJunction(formula)) return undefined;
  const [left, right] = [pinOf(name, formula.left), pinOf(name, formula.right)];
  if (formula.operator === "&") return left ?? right;
  return left && right && isTrue(equal(left, right)) ? left : undefined;
}

/** Builds quantified formulas in which each quantifier reaches as little as it can, or gives way to an equality. */
export class Quantifiers {
  constructor(
    private readonly domain: Domain,
    private readonly start: Trace,
    private readonly additions: Additions,
  ) {}

  objectsOf(name: string): readonly string[] {
    return objectNamesOf(this.start, this.additions.typeOf(name));
  }

  /** The formula with the value in place of the variable, and false if that is of another type. */
  pinned(name: string, value: Argument, formula: Formula): Formula {
    return all([this.fits(value, name), substituted(formula, new Map([[name, value]]))]);
  }

  isOfType(name: string, type: string): boolean {
    return this.additions.typesOf(name).every((own) => (this.domain.types.get(own) ?? [own, "object"]).includes(type));
  }

  private fits(value: Argument, name: string): Formula {
    const type = this.additions.typeOf(name);
    if (value.kind !== "variable") return this.objectsOf(name).includes(nameOf(value)) ? TRUE : FALSE;
    if (this.isOfType(value.name, type)) return TRUE;
    const members = new Set(this.objectsOf(name));
    if (!this.objectsOf(value.name).some((object) => members.has(object))) return FALSE;
    // In an untyped domain, a type is a predicate already.
    if (!this.domain.types.has(type)) return atom(type, [value]);
    const [member, other] = [this.additions.newVariable(name), this.additions.newVariable("x", ["object"])];
    const isMember = quantified("exists", member, type, equal(variable(member), variable(other)));
    return { ...this.additions.define("table", `is-${type}`, isMember), args: [value] };
  }

  some(name: string, body: Formula): Formula {
    if (this.objectsOf(name).length === 0) return FALSE;
    const isOwn = (part: Formula): boolean => variablesOf(part).includes(name);
    if (!isOwn(body)) return body;
    const operator = operatorOf(body);
    if (operator === "|") return any(operandsOf("|", body).map((part) => this.some(name, part)));
    if (body.kind === "unary" && ["F", "X", "WX", "Y", "O"].includes(operator)) {
      return unary(body.operator, this.some(name, body.operand));
    }
    if (body.kind === "binary" && ["U", "R"].includes(operator)) {
      const [moved, fixed] = operator === "U" ? (["right", "left"] as const) : (["left", "right"] as const);
      if (!isOwn(body[fixed])) return { ...body, [moved]: this.some(name, body[moved]) };
    }
    const value = pinOf(name, body);
    if (value) return this.pinned(name, value, body);
    const parts = operandsOf("&", body);
    if (!parts.every(isOwn)) {
      return all([...parts.filter((part) => !isOwn(part)), this.some(name, all(parts.filter(isOwn)))]);
    }
    const choice = parts.find((part) => operandsOf("|", part).every((option) => pinOf(name, option)));
    if (!choice) return quantified("exists", name, this.additions.typeOf(name), body);
    const others = parts.filter((part) => part !== choice);
    return any(operandsOf("|", choice).map((option) => this.some(name, all([option, ...others]))));
  }

  every(name: string, body: Formula): Formula {
    return not(this.some(name, not(body)));
  }

  /** The quantifier of a formula, over another body. */
  bind({ quantifier, variable: name }: Quantified, body: Formula): Formula {
    return quantifier === "exists" ? this.some(name, body) : this.every(name, body);
  }

  someOf(names: readonly string[], body: Formula): Formula {
    return names.reduceRight((inner, name) => this.some(name, inner), body);
  }

  /** Changes the outermost parts that are neither connectives nor quantifiers. */
  map(formula: Formula, change: (part: Formula) => Formula): Formula {
    const inner = (part: Formula): Formula => this.map(part, change);
    if (isJunction(formula)) return joined(formula.operator, operandsOf(formula.operator, formula).map(inner));
    if (formula.kind !== "quantified") return change(formula);
    return this.bind(formula, inner(formula.body));
  }

  /** The same for the atoms of a formula, and for its temporal operators, under their negations. */
  mapAtoms(formula: Formula, change: (part: Formula) => Formula): Formula {
    return this.map(formula, (part) => (operatorOf(part) === "!" ? not(change(not(part))) : change(part)));
  }

  /** A copy with these values for its free variables, and new bound ones, which can capture nothing. */
  instance(formula: Formula, values: ReadonlyMap<string, Argument>): Formula {
    const renamed = (node: Formula): Formula => {
      if (node.kind !== "quantified") return mapChildren(node, renamed);
      const name = this.additions.newVariable(node.variable);
      const body = substituted(renamed(node.body), new Map([[node.variable, variable(name)]]));
      return { ...node, variable: name, body };
    };
    return substituted(renamed(formula), values);
  }

  /** A condition that agrees with this one wherever the literals hold. */
  simplified(condition: Formula, literals: readonly Formula[] = []): Formula {
    let result = condition;
    for (let round = 0, before = ""; round < MOST_ROUNDS && keyOf(result) !== before; round++) {
      before = keyOf(result);
      result = this.assuming(result, literals);
    }
    return result;
  }

  private assuming(condition: Formula, literals: readonly Formula[]): Formula {
    if (condition.kind === "quantified") {
      const outer = literals.filter((each) => !variablesOf(each).includes(condition.variable));
      return this.bind(condition, this.assuming(condition.body, outer));
    }
    if (isJunction(condition)) {
      const parts = operandsOf(condition.operator, condition);
      const siblings = parts.filter(isLiteral).map((each) => (condition.operator === "&" ? each : not(each)));
      const known = [...literals, ...siblings];
      return joined(
        condition.operator,
        parts.map((part) => this.assuming(part, isLiteral(part) ? literals : known)),
      );
    }
    const isKnown = (literal: Formula): boolean => literals.some((each) => keyOf(each) === keyOf(literal));
    if (isKnown(condition)) return TRUE;
    return isKnown(not(condition)) ? FALSE : condition;
  }
}
