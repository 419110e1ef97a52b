import { readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { checkLimit } from "../errors.ts";

export interface Listing {
  readonly path: string;
  readonly files: readonly string[];
  readonly folders: readonly string[];
  /** By name in lower case. Of several spellings, the first in order. */
  readonly spellings: Readonly<Record<"files" | "folders", ReadonlyMap<string, string>>>;
}

/** Notes, and what operating systems leave behind. */
const STRAY = /^(\.|readme|(thumbs\.db|desktop\.ini|__macosx)$)|\.md$/i;

export function extensionOf(file: string): string {
  return extname(file).toLowerCase();
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function spellingsOf(names: readonly string[]): Map<string, string> {
  return new Map(names.toReversed().map((name) => [name.toLowerCase(), name]));
}

/** Sorted, and without stray files. */
export function listFolder(path: string): Listing {
  const files: string[] = [];
  const folders: string[] = [];
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    if (STRAY.test(entry.name)) continue;
    const holdsFiles = entry.isSymbolicLink() ? isFolder(join(path, entry.name)) : entry.isDirectory();
    (holdsFiles ? folders : files).push(entry.name);
  }
  files.sort();
  folders.sort();
  return { path, files, folders, spellings: { files: spellingsOf(files), folders: spellingsOf(folders) } };
}

/** The path of the entry with this name, in any letter case. */
export function entryNamed(listing: Listing, kind: "files" | "folders", name: string): string | undefined {
  const found = listing.spellings[kind].get(name.toLowerCase());
  return found && join(listing.path, found);
}

const MAX_DEPTH = 16;
const MAX_FILES = 1_000_000;

function inNaturalOrder(a: string, b: string): number {
  const [left, right] = [a, b].map((name) => name.replace(/\d+/g, (digits) => digits.padStart(20, "0")));
  return left < right ? -1 : Number(left > right);
}

/** The files in a folder and in those below, as paths from it. run2 comes before run10. */
export function filesBelow(folder: string, depth = 0): string[] {
  checkLimit(depth, MAX_DEPTH, "levels of subfolders", { file: folder });
  const { files, folders } = listFolder(folder);
  const below = folders.flatMap((name) => filesBelow(join(folder, name), depth + 1).map((file) => `${name}/${file}`));
  checkLimit(files.length + below.length, MAX_FILES, "files", { file: folder });
  return [...files.toSorted(inNaturalOrder), ...below];
}
