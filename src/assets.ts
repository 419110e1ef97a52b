import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file that ships with the package. Both `src/` and `dist/` lie one level below its root. */
export function assetPath(relativePath: string): string {
  return join(import.meta.dirname, "..", relativePath);
}

let manifest: { readonly version: string; readonly description: string } | undefined;

export function packageManifest(): NonNullable<typeof manifest> {
  manifest ??= JSON.parse(readFileSync(assetPath("package.json"), "utf8")) as NonNullable<typeof manifest>;
  return manifest;
}
