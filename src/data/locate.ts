import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError, unknownName } from "../errors.ts";
import { entryNamed, extensionOf, filesBelow, isFolder, type Listing, listFolder } from "./folder.ts";
import { ARCHIVE_PART } from "./formats/archive-names.ts";
import { conversionOf } from "./formats/conversions.ts";
import { isTableFile, TABLE_ENDINGS } from "./formats/list.ts";

const WORD_ENDINGS = [".trace", ".json"];

/** Where the traces of some DATA are. For plans, `train` is the whole folder. Signals may be a file or a folder. */
export interface Location {
  readonly kind: "plans" | "propositions" | "signals";
  readonly train: string;
  readonly test?: string;
}

function missing(path: string): InputError {
  const { files, folders } = isFolder(dirname(path)) ? listFolder(dirname(path)) : { files: [], folders: [] };
  const { reason } = unknownName("file or folder", basename(path), [...folders, ...files]);
  return new InputError(reason.replace("unknown", "no such"), { file: path });
}

function locateFile(file: string): Location {
  if (WORD_ENDINGS.includes(extensionOf(file))) return { kind: "propositions", train: file };
  if (isTableFile(file)) return { kind: "signals", train: file };
  const endings = [...WORD_ENDINGS, ...TABLE_ENDINGS].join(", ");
  const expected = `expected a task folder (with domain.pddl and train/) or a file that ends in ${endings}`;
  throw conversionOf(file) ?? new InputError(expected, { file });
}

/** train.csv and test.csv, or NAME_TRAIN.ts and NAME_TEST.ts, in any format. */
function locatePair(listing: Listing): Location | undefined {
  const stemOf = (name: string): string => basename(name, extname(name));
  const archived = listing.files.filter((name) => ARCHIVE_PART.test(name) && isTableFile(name));
  const sets = [...new Set(archived.map((name) => stemOf(name).replace(/(TRAIN|TEST)$/i, "")))];
  // The UEA archive also has a pair for each dimension.
  const prefix = sets.find((set) => sets.every((other) => other.startsWith(set.slice(0, -1))));
  const parts = ["", ...(prefix ? [prefix] : [])].flatMap((start) =>
    [...WORD_ENDINGS, ...TABLE_ENDINGS, ...(start ? [".txt", ""] : [])].map((ending) =>
      ["train", "test"].map((part) => entryNamed(listing, "files", start + part + ending)),
    ),
  );
  const [train, ownTest] = parts.find(([file]) => file) ?? [];
  const test = ownTest ?? parts.find(([, file]) => file)?.[1];
  if (train) return { ...locateFile(train), test };
  if (test) return locateFile(test);
  if (sets.length < 2) return undefined;
  throw new InputError(`there are several sets, such as ${archived[0]}; name one file, and its test part with --test`, {
    file: listing.path,
  });
}

/** Tables in a folder or below it, perhaps in train/ and test/. */
function locateTables(listing: Listing): Location | undefined {
  const files = filesBelow(listing.path);
  if (files.some((file) => extensionOf(file) === ".pddl")) return undefined;
  if (!files.some(isTableFile)) {
    for (const file of files) {
      const refusal = conversionOf(join(listing.path, file));
      if (refusal) throw refusal;
    }
    return undefined;
  }
  const [train, test] = ["train", "test"].map((name) => entryNamed(listing, "folders", name));
  if (train) return { kind: "signals", train, test };
  return { kind: "signals", train: test && listing.folders.length === 1 ? test : listing.path };
}

export function locate(path: string): Location {
  if (!existsSync(path)) throw missing(path);
  if (!isFolder(path)) return locateFile(path);
  const listing = listFolder(path);
  const isTask = entryNamed(listing, "files", "domain.pddl") !== undefined;
  return (isTask ? undefined : (locatePair(listing) ?? locateTables(listing))) ?? { kind: "plans", train: path };
}
