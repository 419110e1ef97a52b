import { InputError } from "../errors.ts";
import type { Result } from "../learn/result.ts";

/** The search ended, but its `out` file could not be written. The result is here, and the file is as last saved. */
export class UnsavedResultError extends InputError {
  readonly result: Result;

  constructor(result: Result, file: string, cause: Error) {
    super(`could not save the result (${cause.message}); --resume goes on from what was saved before`, { file });
    this.result = result;
  }
}
