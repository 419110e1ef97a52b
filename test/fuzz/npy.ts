/** A `.npy` file of doubles. */
export function npy(shape: readonly number[], value: (index: number) => number): Uint8Array {
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`.padEnd(117);
  const values = Float64Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) => value(index));
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"), new Uint8Array(values.buffer)]);
}
