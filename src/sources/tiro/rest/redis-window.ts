import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import type { Log } from "../../../primitives/log.ts";
import { sha256 } from "../../../primitives/sha256.ts";
import { causeOf, count, createRedis, isRefusal, patiently, pause } from "./redis.ts";
import { SharedWindow } from "./shared-window.ts";
import type { Window } from "./window.ts";

const HEARTBEAT_MS = 1000;
/** Enough for every other replica to reconnect, and report its calls on a heartbeat of its own. */
const HEARTBEATS_TO_RECOVER = 3;
/** Under `--passthrough` there are thousands of keys. Only the most recently used are kept up to date. */
const MAX_REFRESHED = 64;

/**
 * The windows that every replica on one Redis shares. Once a second it refreshes them, so that even an idle replica is
 * counted, and knows the remaining budget if Redis goes away. The same heartbeat notices that Redis is back.
 */
export class RedisWindows {
  readonly #redis: Redis;
  readonly #log: Log;
  readonly #replica = randomUUID();
  readonly #windows = new LRUCache<string, SharedWindow>({ max: MAX_REFRESHED });
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;
  /** The cause that the log last gave, for as long as the outage lasts. */
  #outage: string | undefined;
  #goodHeartbeats = 0;

  private constructor(url: string, log: Log) {
    this.#log = log;
    this.#redis = createRedis(url).on("error", (error) => this.#fail(error));
  }

  static async connect(url: string, log: Log): Promise<RedisWindows> {
    const windows = new RedisWindows(url, log);
    await windows.#attempt(patiently(windows.#redis.connect()));
    await windows.#heartbeat();
    return windows;
  }

  windowFor(key: string): Window {
    const hash = sha256(key);
    const window: SharedWindow = new SharedWindow({
      isTrusted: () => this.#outage === undefined,
      count: (request) => {
        if (request.next) this.#windows.set(hash, window);
        return this.#attempt(count(this.#redis, hash, { ...request, replica: this.#replica }));
      },
      pause: (ms) => void this.#attempt(pause(this.#redis, hash, ms)),
    });
    this.#windows.set(hash, window);
    void window.refresh(false);
    return window;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#redis.disconnect();
  }

  async #heartbeat(): Promise<void> {
    const isRecovering = this.#outage !== undefined;
    this.#goodHeartbeats++;
    await Promise.all([...this.#windows.values()].map((window) => window.refresh(isRecovering)));
    if (this.#isClosed) return;
    if (isRecovering && this.#goodHeartbeats >= HEARTBEATS_TO_RECOVER && this.#redis.status === "ready") {
      this.#outage = undefined;
      this.#log.info({}, "Redis is back; the call budget is shared again");
    }
    this.#timer = setTimeout(() => this.#heartbeat(), HEARTBEAT_MS).unref();
  }

  #attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
    return work.catch((error) => void this.#fail(error));
  }

  /** One warning for an outage, and one more if Redis then gives a reason of its own. */
  #fail(error: unknown): void {
    this.#goodHeartbeats = 0;
    const cause = causeOf(error);
    const isNews = this.#outage === undefined || (isRefusal(error) && cause !== this.#outage);
    if (!isNews || this.#isClosed) return;
    this.#outage = cause;
    this.#log.warn({}, `Redis ${cause}; this replica keeps to its recent share of the call budget until it is back`);
  }
}
