// Compiling the command line takes longer than a short run. So the build saves V8's bytecode of the usual commands.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/** Bytecode fits one build of Node. Any other finds no cache, and compiles the source as usual. */
export function cachePath(dist: string, name: string): string {
  return join(dist, `cli-${name}.${process.version}-${process.platform}-${process.arch}.cache`);
}

/** The name is that of a file in programs/. The build leaves only ASCII in it. */
export function compileProgram(dist: string, name: string): Script {
  const [filename, cache] = [join(dist, `cli-${name}.js`), cachePath(dist, name)];
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  return new Script(readFileSync(filename, "latin1"), { filename, cachedData });
}

/** The program is one function, which takes what a CommonJS file would be given. */
export function runProgram(program: Script, require: NodeJS.Require, filename: string): void {
  program.runInThisContext()(require, filename, dirname(filename));
}
