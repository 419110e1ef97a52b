import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect } from "vitest";

export const PYTHON = process.env.TRACELAW_PYTHON ?? "python3";
const RUNNERS: Record<string, string[]> = {
  sh: ["bash", "-e", "-o", "pipefail", "example.sh"],
  js: [process.execPath, "example.mjs"],
  python: [PYTHON, "example.py"],
};
/** Each block in one of the languages, with the `text output` block right after it, if it has one. */
export const examplesOf = (page: string, languages = ["sh", "js"]) =>
  [...readFileSync(page, "utf8").matchAll(/^```(sh|js|python)\n(.*?)^```(?:\n\n```text output\n(.*?)^```)?/gms)].filter(
    ([, language]) => languages.includes(language),
  );

/** The README and the pages that it lists as walk-throughs. They need no file of a clone. */
export const WALK_THROUGHS = [
  "README.md",
  "docs/concepts.md",
  ...[...readFileSync("README.md", "utf8").matchAll(/^- \[.*\]\((docs\/.*)\)$/gm)].map(([, page]) => page),
];

/** In a folder whose node_modules has the package. */
export function runExamples(folder: string, examples: ReturnType<typeof examplesOf>) {
  const bin = join(folder, "node_modules/.bin");
  const env = { ...process.env, PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter) };
  for (const [, language, code, output] of examples) {
    const [program, ...args] = RUNNERS[language];
    writeFileSync(join(folder, args[args.length - 1]), code);
    const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, env, encoding: "utf8" });
    expect(status, `${code}\n${stderr}`).toBe(0);
    if (output !== undefined) expect(stdout, code).toBe(output);
  }
}
