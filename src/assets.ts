import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file that ships with the package. Both `src/` and `dist/` lie one level below its root. */
export function assetPath(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}

const kernels = new Map<string, WebAssembly.Module>();

/** The compiled SIMD kernel of the folder `NAME/kernel`. It imports its memory as `env.memory`. */
export function kernelModule(name: string): WebAssembly.Module {
  const module = kernels.get(name) ?? new WebAssembly.Module(readFileSync(assetPath(`dist/${name}.wasm`)));
  kernels.set(name, module);
  return module;
}
