// Node takes as long to set up `process.stdout` as a short search takes, so files and pipes are written without it.
import { fstatSync, writeSync } from "node:fs";

type StreamName = "stdout" | "stderr";

const DESCRIPTORS = { stdout: 1, stderr: 2 } as const;
const opened = new Set<StreamName>();
let onOutputError: (error: Error) => void;

/** A reader such as `head` may close the pipe early. Neither that nor a lost message counts as a failure. */
export function whenOutputFails(handle: (error: Error) => void): void {
  onOutputError = handle;
}

function open(name: StreamName): NodeJS.WriteStream {
  if (opened.has(name)) return process[name];
  opened.add(name);
  return process[name].on("error", (error: NodeJS.ErrnoException) => {
    if (name === "stdout" && error.code !== "EPIPE") onOutputError(error);
  });
}

export function isTerminal(name: StreamName): boolean {
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && open(name).isTTY;
}

/** Names from users' files must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function write(name: StreamName, text: string): void {
  let rest = Buffer.from(text);
  try {
    if (!isTerminal(name) && !opened.has(name)) rest = rest.subarray(writeSync(DESCRIPTORS[name], rest));
  } catch {
    // The stream waits for a full pipe, and reports any other fault.
  }
  if (rest.length > 0) open(name).write(rest);
}
