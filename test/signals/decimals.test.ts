import { expect, test } from "vitest";
import { numberIn } from "../../src/data/decimal.ts";
import { randomBelow, seededRandom } from "../../src/random.ts";

test("a cell is read to the same bits as by Number", () => {
  const random = seededRandom(1);
  const characters = [..."0123456789012345678901234567890123456789..-e "];
  const drawn = Array.from({ length: 50_000 }, () =>
    Array.from({ length: randomBelow(random, 18) }, () => characters[randomBelow(random, characters.length)]).join(""),
  );
  const texts = [...drawn, "-0", "-", ".", "-.", "5.", "-.5", "0x1f", "999999999999999", "0.0000000000001"];
  expect(texts.filter((text) => !Object.is(numberIn(text), Number(text)))).toEqual([]);
});
