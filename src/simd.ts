// Loads the SIMD kernels, and gives them memory.
import { readFileSync } from "node:fs";
import { assetPath } from "./assets.ts";
import { cached } from "./cached.ts";
import { InputError } from "./errors.ts";

const kernels = new Map<string, WebAssembly.Module>();

/** The compiled SIMD kernel of the folder `NAME/kernel`. It imports its memory as `env.memory`. */
export function kernelModule(name: string): WebAssembly.Module {
  return cached(kernels, name, () => new WebAssembly.Module(readFileSync(assetPath(`dist/${name}.wasm`))));
}

/** With this flag Node reserves only the address space that a kernel uses, in place of 10 GB. */
export const SMALL_ADDRESS_SPACE = "--disable-wasm-trap-handler";

export function kernelMemory(pages: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pages });
  } catch {
    throw new InputError(
      `this process has too little address space (ulimit -v); start Node with ${SMALL_ADDRESS_SPACE}`,
    );
  }
}
