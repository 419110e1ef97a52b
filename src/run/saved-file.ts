import { realpath, rm } from "node:fs/promises";
import { isTaken, saveFile } from "../output.ts";

/** The `out` file of a run. For as long as it says less than it did before the run, the earlier text is in a copy. */
export class SavedFile {
  private copy?: string;
  private isWritten = false;

  constructor(
    private readonly file: string,
    private readonly earlier?: string,
  ) {}

  /** Returns a warning that names the copy, if one is left. */
  async write(text: string, supersedesEarlier: boolean): Promise<string[]> {
    if (!supersedesEarlier) await this.copyEarlier();
    await saveFile(this.file, text);
    this.isWritten = true;
    if (supersedesEarlier) await this.dropCopy();
    if (this.copy === undefined) return [];
    return [`${this.file} held another result, or a better one, which is now kept in ${this.copy}`];
  }

  /** Leaves things as they were before the run. */
  async restore(): Promise<void> {
    if (!this.isWritten) return;
    await (this.earlier === undefined ? rm(await realpath(this.file)) : saveFile(this.file, this.earlier));
    await this.dropCopy();
  }

  private async dropCopy(): Promise<void> {
    if (this.copy !== undefined) await rm(this.copy, { force: true });
    this.copy = undefined;
  }

  private async copyEarlier(): Promise<void> {
    if (this.earlier === undefined || this.copy !== undefined) return;
    let copy = `${this.file}.old`;
    for (let number = 2; isTaken(copy); number++) copy = `${this.file}.old${number}`;
    await saveFile(copy, this.earlier, this.file);
    this.copy = copy;
  }
}
