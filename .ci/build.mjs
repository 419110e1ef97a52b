// Builds dist/: SIMD kernels, compiled grammars, the JavaScript and its type declarations.
import { execFileSync, execSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname } from "node:path";
import { build } from "esbuild";
import { grammars } from "ohm-js";
import { filesUnder, isStale } from "./files.mjs";

async function buildKernel(folder) {
  const output = `dist/${basename(dirname(folder))}.wasm`;
  // Kernels share code with each other and with their hosts.
  if (
    !isStale(
      output,
      filesUnder("src").filter((file) => /kernel|opcodes/.test(file)),
    )
  )
    return;
  const { default: asc } = await import("assemblyscript/asc");
  const flags = "-O3 --converge --noAssert --runtime stub --enable simd --importMemory --use abort=".split(" ");
  const { error, stderr } = await asc.main([`${folder}/main.ts`, "-o", output, ...flags]);
  if (error) throw new Error(stderr.toString());
}

// A compiled grammar loads several times faster than its source, and faster still without its places in that.
function buildGrammar(file) {
  const withoutSource = (key, value) =>
    (key === "source" && typeof value === "string") || key === "sourceInterval" ? undefined : value;
  for (const [name, grammar] of Object.entries(grammars(readFileSync(file, "utf8")))) {
    writeFileSync(
      `dist/${name.toLowerCase()}.recipe.json`,
      JSON.stringify(JSON.parse(grammar.toRecipe()), withoutSource),
    );
  }
}

/** An esbuild plugin: these modules of Node are slow to load, and most runs call nothing of theirs. */
function loadAtFirstUse(filter) {
  const namespace = "at-first-use";
  const standIn = (path) =>
    `let real; module.exports = Object.create(new Proxy({}, { get: (_, key) => key === "__esModule" ? false : (real ??= require("${path}"))[key] }));`;
  const setup = ({ onResolve, onLoad }) => {
    onResolve({ filter }, (args) => (args.namespace === namespace ? undefined : { path: args.path, namespace }));
    onLoad({ filter, namespace }, ({ path }) => ({ contents: standIn(path) }));
  };
  return { name: namespace, setup };
}

/** esbuild leaves these in regular expressions. Without them a program loads as one byte a character, with no decoding. */
function escapeNonAscii(file) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist")) if (!name.endsWith(".wasm")) rmSync(`dist/${name}`, { recursive: true });
for (const folder of filesUnder("src")) if (basename(folder) === "kernel") await buildKernel(folder);
for (const file of filesUnder("grammars")) if (file.endsWith(".ohm")) buildGrammar(file);
const common = { outdir: "dist", bundle: true, platform: "node", target: "node20", logLevel: "error" };
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
});
await build({ ...common, entryPoints: ["src/sat/solver-guard.ts"], format: "esm", external: packages });
// Start-up is most of a short run, and one CommonJS file loads faster than its ES modules.
const neededAtStart = ["commander", "@exodus/bytes", "fastest-levenshtein", "pure-rand", "string-argv"];
const commonJs = {
  ...common,
  format: "cjs",
  external: packages.filter((name) => !neededAtStart.includes(name)),
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  supported: { "dynamic-import": false },
  define: { "import.meta.filename": "__filename", "import.meta.dirname": "__dirname" },
  logOverride: { "empty-import-meta": "error" },
  plugins: [loadAtFirstUse(/^node:(child_process|crypto|module|v8)$/)],
};
const asFile = { outExtension: { ".js": ".cjs" }, banner: { js: '"use strict";' } };
await build({ ...commonJs, ...asFile, entryPoints: { cli: "src/cli/launch.ts", thread: "src/run/thread.ts" } });
const programs = ["all", "learn"];
await build({
  ...commonJs,
  entryPoints: Object.fromEntries(programs.map((name) => [`cli-${name}`, `src/cli/programs/${name}.ts`])),
  minifyIdentifiers: true,
  // The same kind of clock, without loading node:perf_hooks.
  define: { ...commonJs.define, "performance.now": "uptimeMs" },
  banner: {
    js: '(function (require, __filename, __dirname) { "use strict"; const uptimeMs = () => 1e3 * process.uptime();',
  },
  footer: { js: "})" },
});
for (const name of programs) escapeNonAscii(`dist/cli-${name}.js`);
await build({ ...commonJs, ...asFile, entryPoints: { library: "src/index.ts" } });
const library = createRequire(import.meta.url)("../dist/library.cjs");
writeFileSync("dist/result.schema.json", `${JSON.stringify(library.resultJsonSchema(), null, 2)}\n`);
const exported = Object.keys(library);
writeFileSync(
  "dist/index.js",
  `import { createRequire } from "node:module";\nexport const { ${exported.join(", ")} } = createRequire(import.meta.url)("./library.cjs");\n`,
);
const warmUp = await build({ ...commonJs, entryPoints: [".ci/warm-up.mjs"], write: false });
for (const name of programs)
  execFileSync(process.execPath, ["-", name], { input: warmUp.outputFiles[0].text, stdio: ["pipe", "ignore", "pipe"] });
chmodSync("dist/cli.cjs", 0o755);
execSync("tsc --declaration --emitDeclarationOnly --noCheck --outDir dist/types", {
  stdio: "inherit",
  env: { ...process.env, PATH: `node_modules/.bin${process.platform === "win32" ? ";" : ":"}${process.env.PATH}` },
});
