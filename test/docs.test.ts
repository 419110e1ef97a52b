import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CLI, scratch, tracelaw } from "./support/cli.ts";
import { examplesOf, PYTHON, runExamples, WALK_THROUGHS } from "./support/manual.ts";

const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const anchorsOf = (page: string) =>
  [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function linkedFolder(page: string) {
  const folder = scratch();
  if (!WALK_THROUGHS.includes(page)) cpSync("domains", join(folder, "domains"), { recursive: true });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(resolve("."), join(folder, "node_modules/tracelaw"));
  symlinkSync(CLI, join(folder, "node_modules/.bin/tracelaw"));
  return folder;
}

test.each(pages.filter((page) => examplesOf(page).length > 0))("the examples in %s run", (page) => {
  runExamples(linkedFolder(page), examplesOf(page));
});

test.runIf(spawnSync(PYTHON, ["-c", "import gymnasium"]).status === 0)("the Python in docs/monitor.md runs", () => {
  runExamples(linkedFolder("docs/monitor.md"), examplesOf("docs/monitor.md", ["python"]));
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  // In code, `mean[0,5](x)` is no link.
  const prose = readFileSync(page, "utf8").replace(/^```.*?^```|`[^`\n]*`/gms, "");
  const links = [...prose.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README shows what the demo prints", () => {
  const [, , ...args] = JSON.parse(readFileSync("package.json", "utf8")).scripts.demo.split(" ");
  expect(readFileSync("README.md", "utf8")).toContain(tracelaw(...args).stdout);
});
