import { setTimeout } from "node:timers/promises";
import type { Redis, RedisOptions } from "ioredis";
import { InputError } from "../../errors.ts";

const CONNECT_MS = 3000;
const RETRY_MS = 250;
const FAREWELL_MS = 1000;

export type Libraries = typeof import("bullmq") & Pick<typeof import("ioredis"), "Redis">;

export async function loadLibraries(): Promise<Libraries> {
  try {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
    return { ...bullmq, Redis };
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    throw new InputError("--queue needs two optional packages: npm install bullmq ioredis");
  }
}

/** Never quotes the text: in a malformed URL any part may be the password. */
function parseUrl(text: string): RedisOptions {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !hostname || !/^(\/\d*)?$/.test(pathname + search + hash))
      throw new TypeError();
    return {
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port || 6379),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || process.env.TRACELAW_REDIS_PASSWORD || undefined,
      tls: protocol === "rediss:" ? {} : undefined,
    };
  } catch {
    throw new InputError(
      "--queue takes redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE]; write signs in a password as %XX",
    );
  }
}

/** A Redis server and the connections to it. Once it has answered, they wait for it through any outage. */
export class Server {
  readonly libraries: Libraries;
  /** Fit to be shown. */
  readonly name: string;
  readonly #options: RedisOptions;
  readonly #connections: Redis[] = [];

  constructor(url: string, libraries: Libraries) {
    this.libraries = libraries;
    this.#options = parseUrl(url);
    this.name = `Redis at ${this.#options.host}:${this.#options.port}`;
  }

  /** A server may quote a command in its complaint, and with it the password. */
  describe(error: unknown): string {
    const { message, code } = error as NodeJS.ErrnoException;
    const { password } = this.#options;
    return password ? (message || String(code)).replaceAll(password, "***") : message || String(code);
  }

  async connect(): Promise<Redis> {
    const redis = new this.libraries.Redis({
      ...this.#options,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MS,
      disconnectTimeout: 0,
    });
    this.#connections.push(redis);
    let reason = "no answer";
    const ready = new Promise<boolean>((resolve) => {
      redis.once("ready", () => resolve(true));
      redis.on("error", (error: Error) => {
        reason = this.describe(error);
        if (error.name === "ReplyError") resolve(false);
      });
    });
    if (await Promise.race([ready, setTimeout(CONNECT_MS, false, { ref: false })])) return redis;
    await this.close();
    throw new InputError(`cannot reach ${this.name}: ${reason}`);
  }

  /** Gives the last commands a moment, but does not wait for a server that is down. */
  async close(lastCommands?: Promise<unknown>): Promise<void> {
    await Promise.race([lastCommands?.catch(() => {}), setTimeout(FAREWELL_MS, undefined, { ref: false })]);
    for (const redis of this.#connections) redis.disconnect();
  }
}
