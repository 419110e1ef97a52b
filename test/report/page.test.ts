import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compare } from "../../src/commands/compare/index.ts";
import { learn } from "../../src/commands/learn/learn.ts";
import { loadData } from "../../src/data/index.ts";
import { classify, generate, mineModel } from "../../src/index.ts";
import type { SavedNetwork } from "../../src/search/network.ts";
import { scratch } from "../support/cli.ts";
import { rampsFile, resultWith } from "./models.ts";
import { hasChromium, lanesOf, pageOf } from "./support.ts";

describe.skipIf(!hasChromium)("in a browser", () => {
  test("a plan's timelines show each subformula under the witness", async () => {
    const returns = "forall x:kitchen. exists y:tray. F (at(y, x) & O !at(y, x))";
    const model = await resultWith("domains/childsnack", ["do:make_gluten_free", returns], { positive: "gs" });
    const page = await pageOf(model);
    expect(await page.locator(".pick .english").innerText()).toBe(model.best?.english);
    expect(await page.locator(".front svg circle").count()).toBe(6);
    await page.getByRole("searchbox").fill("TRAIN01/gs");
    await page.locator(".traces > *").click();
    expect(await page.locator(".object option:checked").allInnerTexts()).toEqual(["kitchen1 ✓", "tray1 ✓"]);
    const [whole, , , , atKitchen, hasLeft] = await lanesOf(page);
    expect([whole, atKitchen, hasLeft]).toEqual(["#############..", "###..###..###..", "...############"]);
    await page
      .locator(".lane")
      .first()
      .hover({ position: { x: 2, y: 2 } });
    expect(await page.locator(".readout").innerText()).toMatch(/^Step 0: action make_gluten_free\(sandwich1, /);
  });

  test("misclassified traces come first, for whichever formula is chosen", async () => {
    const page = await pageOf(
      await resultWith("domains/childsnack", ["do:make_gluten_free", "X do:load"], { positive: "gs" }),
    );
    expect(await page.locator(".tally").innerText()).toMatch(/^0 of 69/);
    await page.getByRole("combobox", { name: "Formula" }).selectOption("do:make_gluten_free");
    const names = await page.locator(".traces > *").allInnerTexts();
    expect(names.map((name) => name.includes("ngf") && name.includes("✗"))).toEqual(names.map((_, i) => i < 23));
  });

  test("a signal is drawn with its threshold, and its window in units of time", async () => {
    const page = await pageOf(await resultWith(rampsFile(2, 10), ["F[1,2] G[0,1] (x > 3)"]));
    expect(await lanesOf(page)).toEqual(["########..", "....######", "....######"]);
    const box = await page.locator(".chart .window").evaluate((path: SVGPathElement) => {
      const { x, y, width } = path.getBBox();
      return { x, y, width };
    });
    expect(box).toEqual({ x: 2, y: 0, width: 5 });
    expect(await page.locator(".chart .level").allInnerTexts()).toEqual(["3", "9", "0"]);
  });

  test.each([
    ["F (x > 3)", ["above"]],
    ["G !(x > 3)", ["below"]],
    ["!F (x < 3)", ["above"]],
    ["!G !(x > 3)", ["above"]],
    ["G (x > 3 -> F (x > 5))", ["below", "above"]],
    ["!(F (x > 3) -> F (x > 5))", ["above", "below"]],
    ["G !fast", ["below"]],
    ["F (x > 3) <-> F (x > 5)", []],
  ])("%s needs the sides %j", async (formula, sides) => {
    const page = await pageOf(await resultWith(rampsFile(2, 10), [formula], { predicate: ["fast: x > 2"] }));
    const tinted = await page
      .locator(".chart .window")
      .evaluateAll((paths) =>
        (paths as SVGPathElement[]).map((path) =>
          (path.getBBox().y === 0) !== path.matches(".broken") ? "above" : "below",
        ),
      );
    expect(tinted).toEqual(sides);
  });

  test("only the threshold that was broken is marked, and labels do not overprint", async () => {
    const formula = "G[0,2] (x < 8 & x < 2.9) & F[3,4] (x > 3) & G (x < 9.1)";
    const page = await pageOf(await resultWith(rampsFile(2, 10), [formula]));
    expect(await page.locator(".chart .limit").allInnerTexts()).toEqual([
      "x < 8 from 0 to 2",
      "✗ broken: x < 2.9 from 0 to 2",
      "✓ x > 3 from 3 to 4",
      "✓ x < 9.1",
    ]);
    expect(await page.locator(".window.broken").getAttribute("d")).toMatch(/^M0 [\d.]+H5V0/);
    expect(await page.locator(".chart .level").allInnerTexts()).toEqual(["2.9", "8", "0"]);
    expect(await page.locator(".readout").innerText()).toBe("Step 3, t = 1.5: x = 3");
    const { width = 0 } = (await page.locator(".chart .signal").boundingBox()) ?? {};
    await page.locator(".chart .signal").hover({ position: { x: 0.75 * width, y: 20 } });
    expect(await page.locator(".readout").innerText()).toBe("Step 7, t = 3.5: x = 7");
  });

  test("a long signal far from 0 keeps its spike, and its labels tell its ends apart", async () => {
    const rows = Array.from({ length: 3000 }, (_, i) => `run,1,${i + (i % 3) / 10},${i === 777 ? 1000.25 : 1000}\n`);
    const file = join(scratch({ "long.csv": `trace,label,t,x\n${rows.join("")}` }), "long.csv");
    const page = await pageOf(await resultWith(file, ["G (x < 1000.125)"]));
    expect(await page.locator(".level").allInnerTexts()).toEqual(["1000.125", "1000.25", "1000"]);
    expect(await page.locator(".readout").innerText()).toMatch(/^Step 777, t = 77[678](\.\d)?: x = 1000.25$/);
  });

  test("both classes are plotted under the formula's window", async () => {
    const page = await pageOf(await resultWith(rampsFile(50, 10), ["F[1,2] (x > 3)"]));
    const ends = (kind: string) =>
      page
        .locator(`.curve.${kind}`)
        .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")?.split("L").at(-1)));
    expect([await ends("positive"), await ends("negative")]).toEqual([
      Array(20).fill("4.5,10"),
      Array(20).fill("4.5,90"),
    ]);
    expect(await page.locator(".classes .window").getAttribute("d")).toMatch(/^M1 [\d.]+H2V0/);
  });

  test("the signals of objects are drawn for the chosen one, and categories get lanes", async () => {
    const gaps = { a: [3, 4, 5], b: [6, 1, 7] };
    const rows = Object.entries(gaps).flatMap(([car, all]) =>
      all.map((gap, t) => `run,1,${t},${car},${gap},${t ? "left" : "right"}\n`),
    );
    const file = join(scratch({ "cars.csv": `trace,label,t,car,gap,lane\n${rows.join("")}` }), "cars.csv");
    const page = await pageOf(
      await resultWith(file, ['forall c:car. G (lane(c) = "left" -> gap(c) > 2)'], { objectColumn: "car" }),
    );
    expect((await lanesOf(page)).slice(-2)).toEqual([".##", "#.#"]);
    expect(await page.locator(".legend").innerText()).toMatch(/^gap\(c\) for c = b\s+✗ broken/);
    await page.getByLabel("c =").first().selectOption("a");
    expect(await page.locator(".legend").innerText()).toMatch(/^gap\(c\) for c = a\s+✓/);
    expect(await page.locator(".readout").innerText()).toContain("gap(c) = 4");
    expect(await page.locator(".curve.other").count()).toBe(1);
  });

  test("a lasso has a lane for its loop", async () => {
    const file = join(scratch({ "a.trace": "1,0;0,0;0,1::1\n---\n1,0;0,0::1\n" }), "a.trace");
    const page = await pageOf(await resultWith(file, ["G F x1"]));
    expect(await lanesOf(page)).toEqual(["###", "###", "..#", ".##"]);
  });

  test("a long plan lists its steps with their objects, and the deciding one is in view", async () => {
    const { folder } = await generate("rovers", {
      out: join(scratch(), "r"),
      trainProblems: 1,
      testProblems: 0,
      size: 20,
    });
    const page = await pageOf(await resultWith(folder, ["F (do:dump & !X F do:dump)"], { positive: "courier" }));
    const steps = await page.locator(".steps li code").allInnerTexts();
    const last = steps.findLastIndex((step) => step.startsWith("dump("));
    expect(last).toBeGreaterThan(48);
    expect(await page.locator(".steps li:has(mark)").innerText()).toMatch(
      new RegExp(`^${last}\\s+dump\\(\\w+.*\\s+decides`),
    );
    const [list, marked] = await Promise.all([".steps", "mark"].map((part) => page.locator(part).boundingBox()));
    expect(marked?.y).toBeGreaterThan(list?.y ?? 0);
    expect(marked?.y).toBeLessThan((list?.y ?? 0) + (list?.height ?? 0));
  });

  test("a scorecard's points add up to the totals of classify", async () => {
    const dataset = await loadData("domains/spanner/train");
    const model = await learn(dataset, { folds: 0, jobs: 1 });
    const page = await pageOf(model);
    const { name, label, totals } = classify(model, dataset, { using: "scorecard" }).traces[4];
    await page.locator(".points").getByRole("option", { name }).click();
    expect(await page.locator(".points h4 .badge").innerText()).toContain(label);
    const cells = await page
      .locator(".sums tr")
      .evaluateAll((rows) =>
        rows.slice(1).map((row) => [...row.children].slice(2, -1).map((cell) => Number(cell.textContent))),
      );
    for (const [i, total] of Object.values(totals ?? {}).entries()) {
      expect(cells.at(-1)?.[i]).toBeCloseTo(total, 1);
      expect(cells.slice(0, -1).reduce((sum, row) => sum + row[i], 0)).toBeCloseTo(total, 1);
    }
    expect(cells.length).toBe((model.scorecard?.terms.length ?? 0) + 2);
  });

  test("a mined model lists its properties in their order, with their counts", async () => {
    const model = mineModel(await loadData("domains/spanner/train", { positive: "all" }), {
      top: 3,
      maxQuantifiers: 1,
    });
    const page = await pageOf(model);
    expect(await page.locator(".entries .formula").allInnerTexts()).toEqual(
      model.front.map(({ formula }) => formula).filter((text) => text !== "true"),
    );
    expect(await page.locator(".entries td").first().innerText()).toBe("3/3");
    expect(await page.locator("body").innerText()).not.toMatch(/Size against|optimal/);
  });

  test("several labels get a confusion matrix and a section each", async () => {
    const page = await pageOf(await learn(await loadData("domains/spanner"), { maxTerms: 0 }));
    expect(await page.locator(".confusion").last().locator("td").allInnerTexts()).toEqual(
      "20 0 0 0 20 0 0 0 20".split(" "),
    );
    expect(await page.locator(".tally").allInnerTexts()).toEqual(
      Array(3).fill("0 of 69 listed traces are misclassified"),
    );
  });

  test("a comparison shows its learners side by side, and the network's weights", async () => {
    const comparison = await compare(await loadData(rampsFile(20, 6)), { seeds: 1, maxOps: 1 });
    const { learners } = comparison.tables[0];
    const page = await pageOf(comparison);
    const formulas = learners.slice(0, 2).map(({ usual }) => usual.formula);
    expect(await page.locator(".learner .formula").allInnerTexts()).toEqual(formulas);
    const terms = learners[2].scorecard?.terms.map(({ term }) => term);
    expect(await page.locator(".scorecard .formula").allInnerTexts()).toEqual(terms);
    expect(await page.locator(".agreement td").count()).toBe(9);
    const { eventually, always } = learners[1].usual.network as SavedNetwork;
    const weights = [...eventually, ...always].flat().flatMap((weight) => (weight > 0 ? weight.toFixed(2) : []));
    expect(weights).not.toEqual([]);
    expect((await page.locator(".weights td").allInnerTexts()).filter(Boolean)).toEqual(weights);
    expect(await page.locator(".timelines .traces > *").count()).toBe(20);
    expect(await page.locator('.timelines .traces > [title*="(test"]').count()).toBe(comparison.data.testTraces);
  });

  test("names from the data stay text", async () => {
    const name = "</script><b class=theirs>&amp;";
    const model = await resultWith(rampsFile(2, 4, name, name), [`F ("${name}" > 1)`]);
    const page = await pageOf({ ...model, warnings: [name] });
    expect(await page.locator(".theirs").count()).toBe(0);
    for (const place of [
      ".pick .formula",
      ".warning",
      ".detail h4:not(.both)",
      ".reason",
      ".chart .limit",
      ".readout",
      ".classes .limit",
      "select",
    ]) {
      expect(await page.locator(place).textContent()).toContain(name);
    }
  });
});
