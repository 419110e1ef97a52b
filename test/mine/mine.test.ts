import { join } from "node:path";
import { expect, test } from "vitest";
import { mine } from "../../src/commands/mine/mine.ts";
import { loadData } from "../../src/data/load.ts";
import { makeDataset } from "../../src/index.ts";
import { measure } from "../../src/logic/metrics.ts";
import { parseFormula } from "../../src/syntax/parse.ts";
import { scratch, tracelaw } from "../support/cli.ts";

const formulasOf = (...args: Parameters<typeof mine>) => mine(...args).properties.map(({ formula }) => formula);

/** Traces such as "a ab b": the letters that hold at each step. */
function lettersFile(positives: string[], negatives: string[] = []) {
  const line = (trace: string) =>
    trace
      .split(" ")
      .map((step) => [..."abcd"].map((letter) => Number(step.includes(letter))).join())
      .join(";");
  const text = `${positives.map(line).join("\n")}\n---\n${negatives.map(line).join("\n")}\n---\nAll Operators\n---\na,b,c,d\n`;
  return join(scratch({ "letters.trace": text }), "letters.trace");
}

test.each([
  ["childsnack", "gs", 1],
  ["spanner", "last", 0.6],
  ["rovers", "courier", 1],
])("the figures of %s are those of the formulas as printed", async (name, positive, support) => {
  const dataset = await loadData(`domains/${name}`, { positive });
  const { properties } = mine(dataset, { support });
  expect(properties.length).toBeGreaterThan(5);
  for (const property of properties) {
    const formula = parseFormula(property.formula, dataset.vocabulary);
    const coverage = (traces) => {
      const { truePositives, falseNegatives, trueNegatives } = measure(formula, traces);
      return { support: truePositives / (truePositives + falseNegatives), excludes: trueNegatives };
    };
    expect(property).toMatchObject({ ...coverage(dataset.train), test: coverage(dataset.test) });
    expect(property.support).toBeGreaterThanOrEqual(support);
    expect(property.excludes + property.detours).toBeGreaterThan(0);
  }
});

test("finds Childsnack's landmarks, orderings and invariants, and leaves out weaker and trivial ones", async () => {
  const formulas = formulasOf(await loadData("domains/childsnack"), { atoms: ["state", "goal", "wildcard"] });
  expect(formulas).toContain("forall c:child. F served(c)");
  expect(formulas).toContain("forall s:sandwich. G (ontray(s, _) -> O at_kitchen_sandwich(s))");
  expect(formulas).toContain("forall c:child. G (served(c) -> G served(c))");
  expect(formulas).not.toContain("F served(_)");
  expect(formulas).not.toContain("forall c:child. F G served(c)");
  expect(formulas.join("\n")).not.toMatch(/[FG] (seated|unmade)/);
});

test("a property may fail on as many traces as the support allows", async () => {
  const dataset = await loadData(lettersFile(["- a -", "- a -", "a - -", "- - -"]));
  expect(formulasOf(dataset, { support: 0.76 })).not.toContain("F a");
  expect(mine(dataset, { support: 0.75 }).properties).toContainEqual(
    expect.objectContaining({ formula: "F a", support: 0.75 }),
  );
});

test("the test part is reported on, and not mined", async () => {
  const dataset = await loadData(lettersFile(["- a -", "- - a"]), { test: lettersFile(["- a -", "- - -"]) });
  expect(mine(dataset).properties).toContainEqual(
    expect.objectContaining({ formula: "F a", support: 1, test: { support: 0.5, excludes: 0 } }),
  );
});

test("of very many atoms, those that change in the most traces are paired", async () => {
  const rare = (trace: number) => Array.from({ length: 150 }, (_, i) => `p${trace}_${i}`);
  const train = [0, 1, 2, 3].map((i) => ({ states: [rare(i), ["ask"], ["answer"], [], ["ask"], ["answer"]] }));
  const { properties, warnings } = mine(await makeDataset({ train }), { top: 3 });
  expect(properties.map(({ formula }) => formula)).toContain("G (ask -> X answer)");
  expect(warnings).toEqual([expect.stringContaining("many atoms")]);
});

test("a chain of responses comes without its shortcut, and without rules about what never happens", async () => {
  const formulas = formulasOf(
    await loadData(lettersFile(["- a - b - c -", "c b a b a a b b c b c", "- b c -", "c", "-"])),
  );
  expect(formulas).toEqual(expect.arrayContaining(["G !d", "G (a -> F b)", "G (b -> F c)"]));
  expect(formulas).not.toContain("G (a -> F c)");
  expect(formulas.filter((formula) => formula.includes("d"))).toEqual(["G !d"]);
});

test("what always holds is no response to anything", async () => {
  const formulas = formulasOf(await loadData(lettersFile(["ad d", "d ad d"])));
  expect(formulas).toEqual(expect.arrayContaining(["G d", "F G !a"]));
  expect(formulas).not.toContain("G (a -> X d)");
});

test("with a positive label, what excludes the other traces comes first", async () => {
  const file = lettersFile(["- a - -", "- - a -"], ["- - - -", "- - -"]);
  const { traces, otherTraces, properties } = mine(await loadData(file, { positive: "positive" }));
  expect([traces, otherTraces]).toEqual([2, 2]);
  expect(properties[0]).toMatchObject({ formula: "F a", kind: "landmark", excludes: 2, strength: 0.375 });
  expect(formulasOf(await loadData(file))).not.toContain("F a");
  expect(mine(await loadData(file), { positivesOnly: true }).properties).toEqual(properties);
});

test("a trace without a score is not among the other traces", async () => {
  const train = [1, -1, 0].map((score) => ({ score, states: [[], score > 0 ? ["a"] : []] }));
  const { otherTraces, properties } = mine(await makeDataset({ train }), { positivesOnly: true });
  expect([otherTraces, properties[0].excludes]).toEqual([1, 1]);
});

test("thresholds on signals are tight and rounded outwards", async () => {
  const csv = "trace,x,same\n1,0.004,1\n1,7.777,1\n1,3,1\n2,1,1\n2,9.991,1\n2,2,1\n";
  const formulas = formulasOf(await loadData(join(scratch({ "x.csv": csv }), "x.csv")));
  expect(formulas).toEqual(expect.arrayContaining(["F (x >= 7.77)", "G (x <= 10)", "G (x >= 0)", "F G (x <= 3)"]));
  expect(formulas.join()).not.toContain("same");
  expect(formulasOf(await loadData(join(scratch({ "x.csv": csv }), "x.csv")), { support: 0.5 })).toContain(
    "F (x >= 9.99)",
  );
});

test("the command prints text or JSON, and says when --top cut the list", () => {
  const file = lettersFile(["- a - b - c -", "a b c"]);
  const { properties, complete } = tracelaw("mine", file, "--top", "3", "--json").json();
  expect([properties.length, complete]).toEqual([3, false]);
  const { stdout } = tracelaw("mine", file, "--top", "3");
  expect(stdout).toContain(properties[1].english);
  expect(stdout).toContain("raise --top");
  expect(tracelaw("mine", file, "--positive", "gz").status).toBe(2);
});
