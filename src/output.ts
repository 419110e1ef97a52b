import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import {
  access,
  chmod,
  constants,
  mkdir,
  readFile,
  readlink,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "./errors.ts";

/** What a command writes. It may replace only a file of the same kind. */
export interface OutputKind {
  /** With its article: "a report". */
  readonly name: string;
  recognises(text: string): boolean;
}

export function jsonKind(name: string, recognises: (fields: Record<string, unknown>) => boolean): OutputKind {
  return {
    name,
    recognises(text: string): boolean {
      try {
        return recognises(JSON.parse(text));
      } catch {
        return false;
      }
    },
  };
}

/** The system's own message names no file when a write fails, and otherwise names the draft. */
async function naming<Value>(file: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw cause === undefined ? error : new InputError(`cannot be written: ${cause}`, { file });
  }
}

/** Whether the path is there but holds no content to replace, such as a pipe or a terminal. */
export async function isStream(file: string): Promise<boolean> {
  const stats = await stat(file).catch(() => undefined);
  return stats !== undefined && (stats.isFIFO() || stats.isCharacterDevice() || stats.isSocket());
}

/** A link takes up its name even if it leads nowhere. */
export function isTaken(path: string): boolean {
  return existsSync(`${dirname(path)}/.`) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Where the links lead, also to a file that is yet to be made. */
async function targetOf(file: string): Promise<string> {
  try {
    return await realpath(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    const link = await readlink(file).catch(() => undefined);
    return link === undefined ? file : targetOf(resolve(await realpath(dirname(file)), link));
  }
}

/** Hidden, so that no reader of a folder takes the draft of a killed run for data. */
function draftIn(folder: string): string {
  return join(folder, `.tracelaw-${randomUUID()}.tmp`);
}

export async function makeFolder(folder: string): Promise<void> {
  await naming(folder, () => mkdir(folder, { recursive: true }));
}

/** Refuses a path that cannot be written or that holds anything else. Returns the earlier output, if there is one. */
export function claimOutput(file: string, kind: OutputKind): Promise<string | undefined> {
  const refusal = (reason: string): InputError => new InputError(reason, { file });
  return naming(file, async () => {
    if (await isStream(file)) return undefined;
    const target = await targetOf(file);
    const stats = await stat(target).catch(() => undefined);
    if (stats?.isDirectory() || /(^|\/)$/.test(file)) throw refusal("expected a file to write, but this is a folder");
    if (!existsSync(dirname(target))) throw refusal("its folder does not exist");
    await access(dirname(target), constants.W_OK);
    if (!stats) return undefined;
    await access(target, constants.R_OK | constants.W_OK);
    if (stats.isFile() && stats.size === 0) return undefined;
    // What is too long for a string was not written from one.
    const text = stats.isFile() ? await readFile(target, "utf8").catch(() => "") : "";
    if (kind.recognises(text.trimStart())) return text;
    throw refusal(`exists and is not ${kind.name}, so it is left as it is; remove it, or write to another place`);
  });
}

/**
 * Replaces a claimed file in one step, once all of the text is on the disk. After a failure the old file is intact.
 * It keeps its permissions; a copy gets those of its `original`.
 */
export function saveFile(file: string, text: string, original = file): Promise<void> {
  return naming(file, async () => {
    if (await isStream(file)) return writeFile(file, text);
    const target = await targetOf(file);
    const mode = (await stat(original).catch(() => undefined))?.mode;
    const draft = draftIn(dirname(target));
    try {
      await writeFile(draft, text, { mode, flush: true });
      // The umask may have taken some of them away. Not every file system has any.
      if (mode !== undefined) await chmod(draft, mode).catch(() => {});
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  });
}

/** Adds new files to a folder: all of them, or none. A path that comes again continues its text. Returns the paths. */
export async function saveNewFiles(
  folder: string,
  files: Iterable<readonly [path: string, text: string]>,
): Promise<string[]> {
  const draft = draftIn(folder);
  const paths = new Set<string>();
  const moved: string[] = [];
  try {
    for (const [path, text] of files) {
      await naming(join(folder, path), async () => {
        mkdirSync(dirname(join(draft, path)), { recursive: true });
        appendFileSync(join(draft, path), text);
      });
      paths.add(path);
    }
    for (const entry of readdirSync(draft)) {
      const target = join(folder, entry);
      await naming(target, async () => renameSync(join(draft, entry), target));
      moved.push(target);
    }
  } catch (error) {
    for (const path of moved) await rm(path, { recursive: true, force: true });
    throw error;
  } finally {
    if (existsSync(draft)) await rm(draft, { recursive: true });
  }
  return [...paths];
}
