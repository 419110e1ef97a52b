// Lets `npm run demo` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { filesUnder, isStale } from "./files.mjs";

const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });

if (!existsSync("node_modules/assemblyscript")) run("npm ci --include=dev --no-audit --no-fund");
if (isStale("dist/cli.cjs", [...filesUnder("src"), ...filesUnder("grammars")])) run("node .ci/build.mjs");
