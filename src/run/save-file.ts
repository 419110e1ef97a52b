import { realpath, rename, rm, stat, writeFile } from "node:fs/promises";

/** Whether the path is there but holds no content to replace, such as a pipe or /dev/stdout. */
export async function isStream(file: string): Promise<boolean> {
  const stats = await stat(file).catch(() => undefined);
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

/** Replaces the file in one step, once all of the text is on the disk. After any failure the old file is intact. */
export async function saveFile(file: string, text: string): Promise<void> {
  if (await isStream(file)) return writeFile(file, text);
  const target = await realpath(file).catch(() => file);
  const mode = (await stat(target).catch(() => undefined))?.mode;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    await writeFile(draft, text, { mode, flush: true });
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
