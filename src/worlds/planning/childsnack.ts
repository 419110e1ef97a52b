import { anyOf, shuffled } from "../../random.ts";
import { type Dice, numbered, type PlanningDomain, type Problem, type Tuple } from "./domain.ts";

const KITCHEN = "kitchen1";

/** A child, and what its lunch is made of. */
interface Order {
  readonly child: string;
  readonly table: string;
  readonly allergic: boolean;
  readonly sandwich: string;
  readonly bread: string;
  readonly filling: string;
}

interface Hall {
  readonly orders: readonly Order[];
  readonly objects: Problem["objects"];
  /** The one that the agents use. */
  readonly tray: string;
}

/** There are always children of both kinds; otherwise two agents would act alike. */
function layout(size: number, { random, between }: Dice): Hall {
  const allergies = between(1, size - 1);
  const objects = {
    child: numbered("child", size),
    sandwich: numbered("sandwich", size + between(0, 2)),
    bread: numbered("bread", size + between(0, 1)),
    filling: numbered("filling", size + between(0, 1)),
    tray: numbered("tray", between(1, 3)),
    table: numbered("table", between(1, 2 + Math.floor(size / 4))),
    kitchen: [KITCHEN],
  };
  const [breads, fillings, allergyRanks] = [objects.bread, objects.filling, objects.child].map((names) =>
    shuffled(random, [...names.keys()]),
  );
  const orders = objects.child.map((child, index) => ({
    child,
    table: objects.table[index] ?? anyOf(random, objects.table),
    allergic: allergyRanks[index] < allergies,
    sandwich: objects.sandwich[index],
    bread: objects.bread[breads[index]],
    filling: objects.filling[fillings[index]],
  }));
  return { orders, objects, tray: anyOf(random, objects.tray) };
}

function problem({ orders, objects }: Hall): Problem {
  const special = orders.filter(({ allergic }) => allergic);
  const init = [
    ...orders.map(({ child, table }) => ["seated", child, table]),
    ...special.map(({ child }) => ["allergic", child]),
    ...special.flatMap(({ bread, filling }) => [bread, filling]).map((food) => ["gluten_free", food]),
    ...[...objects.bread, ...objects.filling].map((food) => ["in_stock", food]),
    ...objects.sandwich.map((sandwich) => ["unmade", sandwich]),
    ...objects.tray.map((tray) => ["at", tray, KITCHEN]),
  ];
  return { objects, init, goal: orders.map(({ child }) => ["served", child]) };
}

function inTurn(orders: readonly Order[], allergicFirst: boolean): Order[] {
  return [allergicFirst, !allergicFirst].flatMap((wanted) => orders.filter(({ allergic }) => allergic === wanted));
}

/** Makes the sandwiches, loads them, and visits each of their tables once. The tray stays at the last one. */
function round(orders: readonly Order[], tray: string): Tuple[] {
  const kind = ({ allergic }: Order): string => (allergic ? "gluten_free" : "regular");
  const tables = [...new Set(orders.map(({ table }) => table))];
  return [
    ...orders.map((order) => [`make_${kind(order)}`, order.sandwich, order.bread, order.filling]),
    ...orders.map(({ sandwich }) => ["load", sandwich, tray, KITCHEN]),
    ...tables.flatMap((table, stop) => [
      ["carry", tray, tables[stop - 1] ?? KITCHEN, table],
      ...orders
        .filter((order) => order.table === table)
        .map((order) => [`serve_${kind(order)}`, order.sandwich, tray, order.child, table]),
    ]),
  ];
}

function oneChildAtATime({ orders, tray }: Hall): Tuple[] {
  return inTurn(orders, true)
    .flatMap((order) => [...round([order], tray), ["carry", tray, order.table, KITCHEN]])
    .slice(0, -1);
}

export const childsnack: PlanningDomain<Hall> = {
  name: "childsnack",
  layout,
  problem,
  agents: {
    ngl: ({ orders, tray }) => round(inTurn(orders, false), tray),
    ngf: ({ orders, tray }) => round(inTurn(orders, true), tray),
    gs: oneChildAtATime,
  },
};
