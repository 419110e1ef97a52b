// Runs every suite in bench/suites, or those named: npm run bench -- ltlf exact
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";

const all = readdirSync("bench/suites").map((file) => basename(file, ".ts"));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.find((name) => !all.includes(name));
if (unknown) throw new Error(`no suite "${unknown}"; there are ${all.join(", ")}`);

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of wanted) {
  console.log(`\n## ${name}`);
  await (await import(`./suites/${name}.ts`)).default();
}
