import type { Grammar, MatchResult, Node } from "ohm-js";
import type { Word } from "./tree.ts";

/** Turns a match into the nodes of `tree.ts`. `wordAt` gives the word at each character of the matched text. */
export type TreeBuilder = (match: MatchResult, wordAt: readonly Word[]) => unknown;

export function treeBuilder(grammar: Grammar): TreeBuilder {
  let positions: readonly Word[] = [];
  const word = (node: Node): Word => positions[node.source.startIdx];
  const trees = (list: Node): unknown[] => list.children.map((child) => child.tree());
  const semantics = grammar.createSemantics().addOperation<unknown>("tree", {
    Heading: (_open, _keyword, name, _close) => word(name),
    Action: (_open, _keyword, name, _parts, _close) => word(name),
    Rule: (_open, _keyword, head, body, _close) => ({ head: head.tree(), body: body.tree() }),
    Fact_negated: (_open, _not, atom, _close) => ({ kind: "negated", atom: atom.tree() }),
    Fact_value: (_open, _equals, atom, value, _close) => ({ kind: "value", atom: atom.tree(), value: word(value) }),
    Metric: (_open, _keyword, _direction, expression, _close) => expression.tree(),

    Signature: (_open, name, entries, _close) => ({ name: word(name), parameters: trees(entries) }),
    Variables: (_open, entries, _close) => trees(entries),
    Typing_either: (_dash, _open, _either, names, _close) => ({ types: trees(names) }),
    Typing_single: (_dash, name) => ({ types: [word(name)] }),

    Condition_empty: (_open, _close) => ({ kind: "and", parts: [] }),
    Condition_junction: (_open, name, parts, _close) => ({ kind: name.sourceString, parts: trees(parts) }),
    Condition_not: (_open, _not, part, _close) => ({ kind: "not", parts: [part.tree()] }),
    Condition_imply: (_open, _imply, left, right, _close) => ({ kind: "imply", parts: [left.tree(), right.tree()] }),
    Condition_quantified: (_open, name, variables, body, _close) => ({
      kind: name.sourceString,
      variables: variables.tree(),
      body: body.tree(),
    }),
    Condition_comparison: (_open, name, left, right, _close) => ({
      kind: "comparison",
      name: word(name),
      left: left.tree(),
      right: right.tree(),
    }),

    Effect_empty: (_open, _close) => ({ kind: "and", parts: [] }),
    Effect_and: (_open, _and, parts, _close) => ({ kind: "and", parts: trees(parts) }),
    Effect_add: (atom) => ({ kind: "add", atom: atom.tree() }),
    Effect_delete: (_open, _not, atom, _close) => ({ kind: "delete", atom: atom.tree() }),
    Effect_when: (_open, _when, test, body, _close) => ({ kind: "when", condition: test.tree(), body: body.tree() }),
    Effect_forall: (_open, _all, list, body, _close) => ({ kind: "forall", variables: list.tree(), body: body.tree() }),
    Effect_update: (_open, operator, fluent, value, _close) => ({
      kind: "update",
      operator: word(operator),
      fluent: fluent.tree(),
      value: value.tree(),
    }),

    Atom: (_open, name, args, _close) => ({ kind: "atom", name: word(name), args: args.children.map(word) }),
    Fluent_bare: (name) => ({ kind: "atom", name: word(name), args: [] }),
    Expression_word: (term) => ({ kind: "word", word: word(term) }),
    Expression_arithmetic: (_open, operator, operands, _close) => ({
      kind: "arithmetic",
      operator: word(operator),
      operands: trees(operands),
    }),
    name: (first, _rest) => word(first),
    variable: (mark, _letters) => word(mark),
  });
  return (match, wordAt) => {
    positions = wordAt;
    return semantics(match).tree();
  };
}
