import { existsSync } from "node:fs";
import { access, constants, readFile, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../errors.ts";
import type { Result } from "../learn/result.ts";
import type { Runner } from "../learn/unit.ts";
import { Autosave } from "./autosave.ts";
import { Checkpoint } from "./checkpoint.ts";
import { CheckpointRunner } from "./checkpoint-runner.ts";
import type { Execution } from "./execution.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Resumed } from "./read-checkpoint.ts";
import { isStream, saveFile } from "./save-file.ts";
import { UnsavedResultError } from "./unsaved.ts";

/** A search that ended by itself keeps its checkpoint only if repeating it would take longer than a default run. */
const WORK_WORTH_KEEPING = 30_000_000;

interface Saving {
  readonly file: string;
  readonly resume?: boolean;
  readonly fingerprint: Fingerprint;
  snapshot(): Result;
}

/** The result is indented for people; the checkpoint, which may be far longer, takes one line. */
function textOf(result: Result, checkpoint?: Checkpoint): string {
  const text = JSON.stringify(result, null, 2);
  return checkpoint ? `${text.slice(0, -2)},\n  "checkpoint": ${JSON.stringify(checkpoint)}\n}\n` : `${text}\n`;
}

/** Better now than after a night's search. */
async function refuseUnwritable(file: string): Promise<void> {
  const stats = await stat(file).catch(() => undefined);
  if (stats?.isDirectory()) throw new InputError("--out needs a file, but this is a folder", { file });
  await access(`${dirname(file)}/.`, constants.W_OK).catch(({ code }: NodeJS.ErrnoException) => {
    const reason = code === "ENOENT" || code === "ENOTDIR" ? "does not exist" : "cannot be written to";
    throw new InputError(`the folder of the --out file ${reason}`, { file });
  });
}

/** Reads the file of an earlier run. Forgetting --resume must not cost a long search, so that is copied aside. */
async function takeOver({ file, resume, fingerprint }: Saving): Promise<Resumed> {
  await refuseUnwritable(file);
  if (resume) return (await import("./read-checkpoint.ts")).readCheckpoint(file, fingerprint);
  const checkpoint = new Checkpoint();
  const earlier = await readFile(file, "utf8").catch(() => "");
  const work = earlier.includes('"checkpoint"') ? (await import("./read-checkpoint.ts")).savedWork(file) : 0;
  if (work <= WORK_WORTH_KEEPING) return { checkpoint, warnings: [] };
  let copy = `${file}.old`;
  for (let number = 2; existsSync(copy); number++) copy = `${file}.old${number}`;
  await saveFile(copy, earlier);
  return { checkpoint, warnings: [`${file} held the checkpoint of a long search; it is now in ${copy}`] };
}

/** An execution that keeps the result so far and the finished units in a file. */
export async function openSavingExecution(saving: Saving, openRunner: () => Promise<Runner>): Promise<Execution> {
  const { file, fingerprint, snapshot } = saving;
  const once = await isStream(file);
  const { checkpoint, warnings } = once ? { checkpoint: new Checkpoint(), warnings: [] } : await takeOver(saving);
  const currentText = (): string => textOf({ ...snapshot(), fingerprint }, checkpoint);
  const autosave = new Autosave(currentText, (text) => saveFile(file, text));
  if (once) await autosave.stop();
  // Until the replay has caught up, the file knows more than this run does.
  let caughtUp = checkpoint.finished.size === 0;
  const runner = new CheckpointRunner(await openRunner(), checkpoint, () => {
    caughtUp = true;
    autosave.touch();
  });
  let finished = false;
  return {
    runner,
    improved: () => caughtUp && autosave.touch(),
    async finish(found: Result): Promise<Result> {
      finished = true;
      await autosave.stop();
      const result = { ...found, warnings: [...found.warnings, ...warnings], fingerprint };
      const cutShort = result.stop === "interrupted" || result.stop === "timeout";
      if (cutShort && !caughtUp) return result;
      const keep = cutShort || result.stop === "memory" || checkpoint.totalWork() > WORK_WORTH_KEEPING;
      await saveFile(file, textOf(result, keep ? checkpoint : undefined)).catch((cause: Error) => {
        throw new UnsavedResultError(result, file, cause);
      });
      return result;
    },
    async close(): Promise<void> {
      const unsaved = await autosave.stop();
      await runner.close();
      // The search ended with an error, which matters more than a failure to save.
      if (unsaved && !finished && !once && checkpoint.finished.size > 0)
        await saveFile(file, currentText()).catch(() => {});
    },
  };
}
