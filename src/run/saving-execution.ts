import { claimOutput, isStream, jsonKind } from "../output.ts";
import type { Result } from "../result/result.ts";
import type { Runner } from "../search/unit.ts";
import { Autosave } from "./autosave.ts";
import { Checkpoint } from "./checkpoint.ts";
import { CheckpointRunner } from "./checkpoint-runner.ts";
import type { Execution } from "./execution.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { SavedFile } from "./saved-file.ts";
import { isCutShort, supersedes } from "./supersedes.ts";
import { UnsavedResultError } from "./unsaved.ts";

/** A search that ended by itself keeps its checkpoint only if repeating it would take longer than a default run. */
const WORK_WORTH_KEEPING = 30_000_000;

const RESULT = jsonKind(
  "a result of learn",
  ({ version, engine, stop, front }) => typeof version === "number" && Boolean(engine && stop) && Array.isArray(front),
);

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

/** Without a file the search starts afresh, so that one command line serves the first run and all later ones. */
async function startingPoint({ file, resume, fingerprint }: Saving, earlier?: string): Promise<Checkpoint> {
  if (!resume || earlier === undefined) return new Checkpoint();
  return (await import("./read-checkpoint.ts")).readCheckpoint(file, fingerprint);
}

/** The test of whether a result makes the earlier one needless. Forgetting --resume must not cost a long search. */
async function replacementTest(file: string, text: string, start: Checkpoint): Promise<(next: Result) => boolean> {
  const earlier: Result = JSON.parse(text.trimStart());
  const goesOn = start.finished.size > 0;
  const work = earlier.checkpoint && !goesOn ? (await import("./read-checkpoint.ts")).savedWork(file) : 0;
  return (next) => work <= WORK_WORTH_KEEPING && supersedes(next, earlier, goesOn);
}

/** An execution that keeps the result so far and the finished units in a file. */
export async function openSavingExecution(saving: Saving, openRunner: () => Promise<Runner>): Promise<Execution> {
  const { file, fingerprint, snapshot } = saving;
  const once = await isStream(file);
  const earlier = await claimOutput(file, RESULT);
  const checkpoint = await startingPoint(saving, earlier);
  const replaces = earlier === undefined ? () => true : await replacementTest(file, earlier, checkpoint);
  const saved = new SavedFile(file, earlier);
  const saveSoFar = (): Promise<unknown> => {
    const result = { ...snapshot(), fingerprint };
    return saved.write(textOf(result, checkpoint), replaces(result));
  };
  const autosave = new Autosave(saveSoFar);
  if (once) await autosave.stop();
  // Until the replay has caught up, the file knows more than this run does.
  let caughtUp = checkpoint.finished.size === 0;
  const runner = new CheckpointRunner(await openRunner(), checkpoint, () => {
    caughtUp = true;
    autosave.touch();
  });
  let finished = false;
  let hasFound = false;
  return {
    runner,
    improved(): void {
      hasFound = true;
      if (caughtUp) autosave.touch();
    },
    async finish(found: Result): Promise<Result> {
      finished = true;
      await autosave.stop();
      const result = { ...found, fingerprint };
      if (isCutShort(result) && !caughtUp) return result;
      const keep = isCutShort(result) || result.stop === "memory" || checkpoint.totalWork() > WORK_WORTH_KEEPING;
      const notes = await saved
        .write(textOf(result, keep ? checkpoint : undefined), replaces(result))
        .catch((cause) => {
          throw new UnsavedResultError(result, cause);
        });
      return { ...result, warnings: [...result.warnings, ...notes] };
    },
    async close(): Promise<void> {
      const unsaved = await autosave.stop();
      await runner.close();
      if (finished || once) return;
      // The search ended with an error, which matters more than a failure to save. One that was refused leaves no trace.
      if (!hasFound && checkpoint.totalWork() <= WORK_WORTH_KEEPING) await saved.restore().catch(() => {});
      else if (unsaved && checkpoint.finished.size > 0) await saveSoFar().catch(() => {});
    },
  };
}
