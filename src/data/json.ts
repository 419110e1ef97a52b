import { InputError } from "../errors.ts";

export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    const hint = message.includes("after JSON") ? "; a file of JSON Lines must end in .jsonl" : "";
    throw new InputError(`not valid JSON: ${message.replace(/\s+/g, " ")}${hint}`, { file, line });
  }
}
