// Loads the SIMD kernels, and gives them memory.
import { readFileSync } from "node:fs";
import { assetPath } from "./assets.ts";
import { cached } from "./cached.ts";
import { InputError } from "./errors.ts";

export type Pointer = number;

const PAGE_BYTES = 2 ** 16;
const FIRST_PAGES = 16;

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

/** The system refused memory: to JavaScript, or to a kernel, whose allocator then traps. */
export function isOutOfMemory(error: unknown): boolean {
  if (error instanceof WebAssembly.RuntimeError) return error.message === "unreachable";
  return error instanceof RangeError && /allocat|memory/i.test(error.message);
}

/** An instance of a kernel with its memory. */
export class Wasm<Exports extends { allocate(bytes: number): Pointer }> {
  readonly kernel: Exports;
  readonly #memory = kernelMemory(FIRST_PAGES);

  constructor(name: string, expectedBytes = 0, callbacks: WebAssembly.Imports = {}) {
    this.reserve(expectedBytes);
    const imports = { ...callbacks, env: { memory: this.#memory } };
    this.kernel = new WebAssembly.Instance(kernelModule(name), imports).exports as unknown as Exports;
  }

  /** Memory grows by doubling, and V8 collects garbage after every 64 MB. It helps to say how much will be needed. */
  reserve(bytes: number): void {
    const missing = FIRST_PAGES + Math.ceil(bytes / PAGE_BYTES) - this.#memory.buffer.byteLength / PAGE_BYTES;
    if (missing > 0) this.#memory.grow(missing);
  }

  /** Valid until the next allocation. */
  bytes(start: Pointer, length: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, start >>> 0, length);
  }

  integers(start: Pointer, length: number): Int32Array {
    return new Int32Array(this.#memory.buffer, start >>> 0, length);
  }

  numbers(start: Pointer, length: number): Float64Array {
    return new Float64Array(this.#memory.buffer, start >>> 0, length);
  }

  copyIn(values: ArrayBufferView): Pointer {
    const start = this.kernel.allocate(values.byteLength);
    this.bytes(start, values.byteLength).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    return start;
  }
}
