import { expect, test } from "vitest";
import { makeDataset } from "../../src/data/memory/make.ts";
import { satisfies } from "../../src/logic/evaluate.ts";
import { atom, binary, TRUE, unary } from "../../src/logic/formula.ts";
import { parseFormula, parseTerm, printFormula, termToEnglish, toEnglish } from "../../src/syntax/index.ts";

const vocabulary = {
  kind: "plans",
  types: new Map(["object", "car", "port"].map((type) => [type, [...new Set([type, "object"])]])),
  constants: new Map(),
  predicates: new Map([
    ["at", [["car"], ["port"]]],
    ["route", [["port"], ["port"]]],
    ["owes", [["car"], ["port"]]],
    ["busy", [["port"]]],
    ["calm", []],
  ]),
  actions: new Map([
    ["sail", [["port"], ["port"]]],
    ["board", [["car"], ["port"]]],
  ]),
  signals: new Map(),
  namedPredicates: new Map(),
  glossary: { statics: ["route"], parameters: new Map([["sail", ["from", "to"]]]) },
};

test.each([
  ["true", "every trace satisfies it"],
  ["X true", "there is a next state"],
  ["forall x:child. F served(x)", "for every child x, served(x) is eventually true"],
  ["exists x:tray. X X !at(x, _)", "there is some tray x such that at step 2, x is not at anything"],
  ["X do:move & !F (speed > 3)", "move is action 2 of the plan and speed is never above 3"],
  ["G (a -> F[0,2] b)", "whenever a is true, b is true within 2 time units"],
  ["G (!a | F b)", "a is always followed, then or later, by b"],
  ["G (a -> Y O b)", "a comes only after b"],
  ["!F (do:a & X F do:a)", "a is applied at most once"],
  ["!F (a & X b)", "a is never directly followed by b"],
  ["G (a -> G a)", "once a is true, it stays so"],
  ["F X a & G F b", "(at some point, a is true in the next state) and b is true in the end"],
  ["F (a & O !a & G b)", "at some point, a is true and a is false then or earlier and b is true from then on"],
  ["0.5*a U goal:b", "b is a goal"],
  ["goal:a U b", "b is true at the start or (a is a goal and b is eventually true)"],
  ["!(a U b)", "it is not the case that (a is true until b is true, which must happen)"],
  ["!a U b", "b is eventually true, and until that first happens, a is false"],
  [
    "(a & b) U (c | d)",
    "(at some point, c is true or d is true), and until that first happens, a is true and b is true",
  ],
  ["forall c:car. G !(gap(c) > 2)", "for every car c, gap(c) is never above 2"],
  ["share(X do:sail given do:sail) < 0.06", "in less than 6% of the sail steps, sail is applied in the next state"],
  ["share(p given do:a & X do:b) > 0.5", "in more than 50% of the a steps that are directly followed by b, p is true"],
  ["share(p given do:a & Y do:b) > 0.5", "in more than 50% of the a steps that directly follow b, p is true"],
  ["forall b:block. count(do:pickup(b)) <= 2", "for every block b, pickup(b) is applied at most twice"],
  ["G (a -> count[0,5](b) > 1)", "whenever a is true, b is true in more than 1 state from then to 5 time units later"],
  ["G count(x:car. p(x)) < 2", "in every state, for fewer than 2 cars x, p(x) is true"],
  ["share(a) = 1", "(the share of states in which a is true) is exactly 1"],
  ["gap > 0.3*speed", "gap is above 0.3*speed at the start"],
  [
    "a W H[1,inf] b",
    "a is true until the first state (if any) where b is true at all times at least 1 time unit earlier",
  ],
  ["a U[1,2] b", "b is true at some time from 1 to 2, and until that first happens in that time, a is true"],
])("%s in English", (text, english) => {
  expect(toEnglish(parseFormula(text))).toBe(english);
});

test.each([
  ["forall p:port. F do:sail(_, p)", "for every port p, sail(to: p) is eventually applied"],
  [
    "forall c:car. G (do:board(c, _) -> calm & at(c, _))",
    "for every car c, board(car: c) is applied only when calm is true and c is at some port",
  ],
  [
    "forall p:port. forall q:port. G !(route(p, q) -> do:sail(q, p))",
    "for all ports p and q, route(p, q) is true and sail(q, p) is never applied",
  ],
  ["forall p:port. G owes(_, p)", "for every port p, in every state, owes(port: p) is true"],
  ["exists p:port. !F at(_, p)", "there is some port p such that no car is ever at p"],
  [
    "exists p:port. route(_, p) & F !busy(_)",
    "there is some port p such that route(some port, p) is true and at some point, busy is true for no port",
  ],
  ["F (owes(_, _) & do:sail(_, _))", "at some point, owes(some car, some port) is true and sail is applied"],
  ["G !owes(_, _) & route(_, _)", "owes(any car, any port) is never true and route is true for some ports"],
  [
    "forall c:car. forall p:port. G (do:board(c, p) -> !goal:at(c, p))",
    "for every car c and every port p, if board(c, p) is eventually applied, then c is not at p in the goal",
  ],
])("%s in the words of a domain", (text, english) => {
  expect(toEnglish(parseFormula(text, vocabulary), { vocabulary })).toBe(english);
});

test.each([
  ["share(X do:sail given do:sail)", "the share of sail steps in which sail is applied in the next state"],
  ["count(do:up | do:down) / count(f:ferry. true)", "the number of up or down steps divided by the number of ferries"],
  [
    "share(c:child. a(c) & b(c))",
    "the share of child objects c for which a(c) is true at the start and b(c) is true at the start",
  ],
  [
    "share(max[0,8](x) - min[0,8](x) < 2)",
    "the share of states in which the range of x from then to 8 time units later is below 2",
  ],
  [
    "max[0,8](x) - min[0,9](x)",
    "(the highest value of x at times from 0 to 8) minus (the lowest value of x at times from 0 to 9)",
  ],
  ["count[10,50](x > 3)", "the number of states at times from 10 to 50 in which x is above 3"],
  [
    "share(c:car. F at(c, _) given goal:parked(c))",
    "the share, among the cars c for which parked(c) is a goal, of those for which c is eventually at something",
  ],
  [
    "mean[5,inf](abs(delta[2](x)))",
    "the mean of (the absolute value of the change in x over the last 2 time units) at times from 5 on",
  ],
  [
    "3*max(x - y) - 2*holds(G on)",
    "3 times (the highest value of (x - y)) minus 2 times (1 if on is always true, else 0)",
  ],
])("the term %s in English", (text, english) => {
  expect(termToEnglish(parseTerm(text))).toBe(english);
});

test("formulas that differ on a trace never get the same English", async () => {
  const bySize = [[atom("a"), atom("b"), TRUE]];
  for (const size of [1, 2, 3]) {
    const unaries = ["!", "X", "WX", "F", "G", "Y", "O"].flatMap((op) => bySize[size - 1].map((f) => unary(op, f)));
    const binaries = bySize.flatMap((lefts, i) =>
      ["&", "|", "->", "U"].flatMap((op) => lefts.flatMap((f) => bySize[size - 1 - i].map((g) => binary(op, f, g)))),
    );
    bySize.push([...unaries, ...binaries]);
  }
  const letters = [[], ["a"], ["b"], ["a", "b"]];
  const words = (length) =>
    length ? words(length - 1).flatMap((word) => letters.map((each) => [...word, each])) : [[]];
  const all = [1, 2, 4].flatMap(words).filter((_, i) => i < 20 || i % 13 === 0);
  const { train } = await makeDataset({ train: all.map((states) => ({ states })) });
  const verdictsOf = (formula) => train.map((trace) => +satisfies(formula, trace)).join("");
  const said = new Map();
  const clashes = bySize
    .flat()
    .filter((_, i) => i < 2000 || i % 5 === 0)
    .flatMap((formula) => {
      const english = toEnglish(formula);
      if (!said.has(english)) said.set(english, formula);
      const first = said.get(english);
      return first === formula || verdictsOf(first) === verdictsOf(formula) ? [] : [[first, formula].map(printFormula)];
    });
  expect(said.size).toBeGreaterThan(2000);
  expect(clashes.slice(0, 5)).toEqual([]);
});
