import { EventEmitter } from "node:events";
import type { Redis } from "ioredis";
import type { Log } from "../../../primitives/log.ts";
import { causeOf, createRedis, isRefusal, patiently } from "../rest/redis.ts";

/** The share of `maxmemory` that entries may fill. The rest is left to the shared budget. */
const FULL_AT = 0.8;

/** The connections to Redis that all shared mirrors use. They are not the budget's, which a large entry must not hold up. */
export class SharedConnection {
  readonly redis: Redis;
  readonly #subscriber: Redis;
  readonly #channels = new EventEmitter().setMaxListeners(0);
  readonly #log: Log;
  #trouble: string | undefined;

  private constructor(url: string, log: Log) {
    this.#log = log;
    // The budget's connection reports these.
    this.redis = createRedis(url).on("error", () => {});
    this.#subscriber = createRedis(url).on("error", () => {});
    this.#subscriber.on("messageBuffer", (channel, message) => this.#channels.emit(String(channel), message));
    this.#subscriber.on("ready", () => {
      for (const channel of this.#channels.eventNames()) this.#subscribe(String(channel));
    });
  }

  static async open(url: string, log: Log): Promise<SharedConnection> {
    const connection = new SharedConnection(url, log);
    await Promise.allSettled([connection.redis, connection.#subscriber].map((redis) => patiently(redis.connect())));
    return connection;
  }

  /** Messages may be lost, so none may be the only way to learn of something that must be known. */
  listen(channel: string, listener: (message: Buffer) => void, signal?: AbortSignal): void {
    this.#channels.on(channel, listener);
    this.#subscribe(channel);
    signal?.addEventListener("abort", () => this.#channels.off(channel, listener));
  }

  /** Whether that many more bytes may be stored. A Redis that does not tell is taken to have room. */
  async hasRoom(bytes: number): Promise<boolean> {
    const info = await patiently(this.redis.info("memory")).catch(() => "");
    const [used, max] = ["used_memory", "maxmemory"].map((name) =>
      Number(new RegExp(`^${name}:(\\d+)`, "m").exec(info)?.[1]),
    );
    // While it runs a script, Redis holds its arguments twice more.
    return !max || (used ?? 0) + 3 * bytes <= FULL_AT * max;
  }

  /** One warning for each new cause. The budget's connection already gives one for a Redis that is out of reach. */
  report(trouble: { error: unknown } | "full" | undefined): void {
    const cause =
      trouble === "full" ? "is nearly at its maxmemory" : isRefusal(trouble?.error) && causeOf(trouble?.error);
    if (cause && cause !== this.#trouble) this.#log.warn({}, `Redis ${cause}; this replica syncs by itself meanwhile`);
    this.#trouble = cause || undefined;
  }

  /** What has been sent, such as giving up a lease, still arrives. */
  async close(): Promise<void> {
    this.#subscriber.disconnect();
    await patiently(this.redis.quit()).catch(() => {});
    this.redis.disconnect();
  }

  #subscribe(channel: string): void {
    this.#subscriber.subscribe(channel).catch(() => {});
  }
}
