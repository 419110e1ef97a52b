import { type Condition, fluentsOf, type Rule, type Signature, type Stratum } from "../model.ts";
import type { Source } from "../syntax/source.ts";

interface Use {
  readonly signature: Signature;
  readonly isNegated: boolean;
}

function usesIn(condition: Condition, isNegated = false): Use[] {
  switch (condition.kind) {
    case "atom":
      return [{ signature: condition.signature, isNegated: isNegated === condition.holds }];
    case "equality":
      return [];
    case "comparison":
      return [condition.left, condition.right].flatMap(fluentsOf).map(({ signature }) => ({ signature, isNegated }));
    case "exists":
      return usesIn(condition.condition, isNegated === condition.holds);
    default:
      return condition.parts.flatMap((part) => usesIn(part, isNegated));
  }
}

/** Tarjan's strongly connected components, each after those that it reaches. A stack stands in for recursion. */
function componentsOf(edges: ReadonlyMap<Signature, readonly Signature[]>): Signature[][] {
  const components: Signature[][] = [];
  const lowest = new Map<Signature, number>();
  const open: Signature[] = [];
  const path: { node: Signature; rank: number; next: number }[] = [];
  const enter = (node: Signature): void => {
    lowest.set(node, open.length);
    path.push({ node, rank: open.push(node) - 1, next: 0 });
  };
  for (const root of edges.keys()) {
    if (!lowest.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const target = edges.get(top.node)?.[top.next];
      if (target && !lowest.has(target)) {
        enter(target);
      } else if (target) {
        lowest.set(top.node, Math.min(lowest.get(top.node) as number, lowest.get(target) as number));
        top.next++;
      } else if (lowest.get(top.node) === path.pop()?.rank) {
        components.push(open.splice(top.rank));
        for (const member of components[components.length - 1]) lowest.set(member, Infinity);
      }
    }
  }
  return components;
}

export function stratify(rules: readonly Rule[], source: Source): Stratum[] {
  const rulesByHead = new Map(rules.map(({ head }): [Signature, Rule[]] => [head, []]));
  for (const rule of rules) rulesByHead.get(rule.head)?.push(rule);
  const inputsOf = (own: readonly Rule[]): Signature[] =>
    own.flatMap(({ condition }) => usesIn(condition).map(({ signature }) => signature));
  const edges = new Map(
    [...rulesByHead].map(([head, own]) => [head, inputsOf(own).filter((input) => rulesByHead.has(input))]),
  );
  return componentsOf(edges).map((heads) => {
    const own = heads.flatMap((head) => rulesByHead.get(head) ?? []);
    for (const { head, condition, at } of own) {
      if (usesIn(condition).some(({ signature, isNegated }) => isNegated && heads.includes(signature))) {
        throw source.error(`the derived predicate "${head.name}" depends on its own negation`, at);
      }
    }
    return { rules: own, heads, inputs: new Set(inputsOf(own)) };
  });
}
