/** Columns padded to their widest cell. The last one is left as it is, so that long formulas can go there. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return rows
    .map((row) => row.map((cell, i) => (i === row.length - 1 ? cell : cell.padEnd(widths[i]))).join("  "))
    .map((line) => line.trimEnd())
    .join("\n");
}

export function percent(share: number): string {
  // 99.96% must not pass for perfect.
  return `${share === 1 ? "100" : Math.min(99.9, share * 100).toFixed(1)}%`;
}
