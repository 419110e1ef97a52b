import { existsSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { InputError, unknownName } from "../errors.ts";
import { entryNamed, isFolder, listFolder } from "./folder.ts";

const KINDS = new Map<string, "propositions" | "signals">([
  [".trace", "propositions"],
  [".json", "propositions"],
  [".csv", "signals"],
  [".tsv", "signals"],
  [".jsonl", "signals"],
  [".ndjson", "signals"],
  [".npz", "signals"],
]);

/** Where the traces of some DATA are. For plans, `train` is the whole folder. */
export interface Location {
  readonly kind: "plans" | "propositions" | "signals";
  readonly train: string;
  readonly test?: string;
}

export function extensionOf(file: string): string {
  return extname(file).toLowerCase();
}

function missing(path: string): InputError {
  const { files, folders } = isFolder(dirname(path)) ? listFolder(dirname(path)) : { files: [], folders: [] };
  const { reason } = unknownName("file or folder", basename(path), [...folders, ...files]);
  return new InputError(reason.replace("unknown", "no such"), { file: path });
}

function locateFile(file: string): Location {
  const kind = KINDS.get(extensionOf(file));
  if (kind) return { kind, train: file };
  const formats = [...KINDS.keys()].join(", ");
  throw new InputError(`expected a task folder (with domain.pddl and train/) or a file that ends in ${formats}`, {
    file,
  });
}

export function locate(path: string): Location {
  if (!existsSync(path)) throw missing(path);
  if (!isFolder(path)) return locateFile(path);
  const listing = listFolder(path);
  if (entryNamed(listing, "files", "domain.pddl")) return { kind: "plans", train: path };
  const parts = [...KINDS.keys()].map((extension) =>
    ["train", "test"].map((part) => entryNamed(listing, "files", part + extension)),
  );
  const [train, ownTest] = parts.find(([file]) => file) ?? [];
  const test = ownTest ?? parts.find(([, file]) => file)?.[1];
  if (train) return { ...locateFile(train), test };
  return test ? locateFile(test) : { kind: "plans", train: path };
}
