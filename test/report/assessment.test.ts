import { describe, expect, test } from "vitest";
import type { Result } from "../../src/index.ts";
import { formatConfusion } from "../../src/report/confusion.ts";
import { report } from "../../src/report/index.ts";
import { learnText } from "../../src/report/learn-text.ts";
import { scorecardTable, scorecardText } from "../../src/report/scorecard-text.ts";
import { cardOf, storedResult, withCard } from "../result/support.ts";
import { saved } from "./models.ts";
import { hasChromium, openPage } from "./support.ts";

const validation = {
  folds: 5,
  by: "problem",
  heldOut: 24,
  formulas: 0.4,
  scorecard: 0.5,
  chance: 1 / 3,
  pValue: 0.213,
} as const;
const BY_CHANCE = { estimatedAccuracy: 0.45, estimatedInterval: [0.25, 0.65], significant: false, validation } as const;
const endOf = (fields: Partial<Result>) =>
  learnText({ ...storedResult(), ...fields })
    .split("\n\n")
    .at(-1);
const longest = (text: string) => Math.max(...text.split("\n").map(({ length }) => length));

test("a card shows points, meanings, and the stand-in of a term that can lack a value", () => {
  const rows: Parameters<typeof cardOf>[1] = [
    ["max(x)", 1, [0, 12]],
    ["mean[2,4](x)", 0.3, [-3, 0]],
  ];
  expect(scorecardText(cardOf(["up", "down"], rows, [0, -2.5])).split("\n")).toEqual([
    "Scorecard: each label gets its base, plus each term's value times its points; the highest total wins.",
    "      up  down  term",
    "#1     0   +12  max(x)",
    "                  the max(x)",
    "#2    -3     0  mean[2,4](x)",
    "                  the mean[2,4](x) (0.3 if it has no value)",
    "base   0  -2.5",
    "Its accuracy: 100% on training traces.",
  ]);
});

test.each([2, 4, 30])("with %i labels and long terms, all is shown in lines of 120 characters", (count) => {
  const labels = Array.from({ length: count }, (_, i) => `planner-${i}`);
  const term = `share(${Array.from({ length: 30 }, (_, i) => `p${i}`).join(" & ")})`;
  const points = (row: number) => labels.map((_, i) => 10_000 + 100 * row + i);
  const card = cardOf(
    labels,
    Array.from({ length: 16 }, (_, row) => [term, 0, points(row)]),
  );
  const text = scorecardTable(card);
  expect(longest(text)).toBeLessThanOrEqual(120);
  expect([new Set(text.match(/\+1\d{4}/g)).size, text.match(/p29\)/g)?.length]).toEqual([16 * count, 32]);
  expect(longest(formatConfusion(card.train))).toBeLessThanOrEqual(120);
});

test("the confusion of many labels is a list", () => {
  const { train } = cardOf(
    Array.from({ length: 30 }, (_, i) => `l${i}`),
    [],
  );
  const counts = train.counts.with(0, train.counts[0].with(7, 2));
  expect(formatConfusion({ ...train, counts }).split("\n", 2)).toEqual([
    "l0: 1 of 3 right, 2 as l7",
    "l1: 1 of 1 right",
  ]);
});

test("learn ends with the choice, the estimate, its method and any doubt", () => {
  expect(endOf({ ...BY_CHANCE, classifier: "scorecard" })?.split("\n")).toEqual([
    "classify will use the scorecard: 50.0% on held-out traces, against 40.0% for the formulas.",
    "Estimated balanced accuracy on unseen traces: 45.0% (95% interval: 25.0% to 65.0%).",
    "Measured by 5-fold cross-validation of all the learning, with 24 traces held out, in whole problems.",
    "Chance would explain this result (guessing gets 33.3%; p = 0.21). Do not rely on it without more traces.",
  ]);
  expect(endOf({ ...BY_CHANCE, significant: true })).not.toContain("Chance");
  const none = {
    estimatedInterval: undefined,
    significant: undefined,
    validation: undefined,
    classifier: "formulas",
  } as const;
  expect(endOf(none)).toBe("classify will use the formulas: nothing was measured that speaks for the scorecard.");
  expect(endOf({ ...none, unmeasured: true })).toContain("The traces are too few to hold some out");
});

test("a scorecard that classify does not use takes one line, unless all is asked for", () => {
  const model = withCard([["max(x)", 1, [0, 3, -2]]]);
  const unused = { ...model, classifier: "formulas" } as const;
  expect(learnText(unused)).toMatch(
    /^Scorecard: 1 term, not used\. Its accuracy: .*\n\n--full prints .*the scorecard/m,
  );
  const texts = [learnText(unused), learnText(unused, true), learnText({ ...model, classifier: "scorecard" })];
  expect(texts.map((text) => text.includes("#1"))).toEqual([false, true, true]);
});

test("formulas whose folds were cut short are not said to be less accurate", () => {
  const fields = { ...BY_CHANCE, classifier: "scorecard", validation: { ...validation, formulas: undefined } } as const;
  expect(endOf(fields)).toContain("50.0% on held-out traces, which the formulas did not reliably beat.");
});

describe.skipIf(!hasChromium)("in a browser", () => {
  test("the page opens with the warning, the estimate and the card, in which users' text stays text", async () => {
    const model = { ...withCard([['max("<b>x")', 1, [0, 3, -2]]]), ...BY_CHANCE };
    const marked = JSON.parse(JSON.stringify(model).replaceAll('"run"', '"<i>run"'));
    const page = await openPage((await report(saved(marked))).file);
    const [warning, estimate, card] = await page.locator(".card").allInnerTexts();
    expect(warning).toMatch(/^Chance would explain/);
    expect(estimate).toMatch(/45\.0%.*25\.0% to 65\.0%.*will use the scorecard/s);
    expect(card).toMatch(/__proto__\s+<i>run\s+walk\s+term\s+#1\s+0\s+\+3\s+-2\s+max\("<b>x"\)/s);
    expect(await page.locator(".scorecard :is(b, i)").count()).toBe(0);
  });
});
