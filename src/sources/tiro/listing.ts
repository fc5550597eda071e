import { isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../run.ts";
import { Job } from "./job.ts";
import { PageFetcher } from "./page-fetcher.ts";
import { backgroundPayer, type Stamp } from "./rest/client.ts";
import { repliesOf } from "./rest/paging.ts";
import type { Upstream } from "./upstream.ts";

/** A key that has spent this many calls on a workspace is likely to spend more. */
const CALLS_BEFORE_LISTING = 20;
/** The share of a listing's life after which use starts the next. */
export const RENEW_AT = 0.8;
const REST_AFTER_FAILURE_MS = 30_000;
/** A listing asks about this many pages that it missed. It leaves more than that to the sync. */
const MISSED_PAGES_ASKED = 20;

/** Reads every row of a workspace, 200 a call. That confirms the pages that are unchanged, and finds those that are gone. */
export class Listing {
  readonly job = new Job();
  readonly #upstream: Upstream;
  readonly #onDone: (first: Stamp) => void;
  #callsSpent = 0;

  constructor(upstream: Upstream, onDone: (first: Stamp) => void) {
    this.#upstream = upstream;
    this.#onDone = onDone;
  }

  /** When the last whole listing began. */
  get listedAt(): number {
    return this.#upstream.mirror.state<number>("listedAt") ?? -Infinity;
  }

  /** Before a run reads: renews a listing that is growing old, and waits briefly where it has lapsed. */
  confirm(run: Run, notBefore: number): Maybe<void> {
    const { listedAt } = this;
    if (listedAt === -Infinity || run.startedAt - listedAt < RENEW_AT * this.#upstream.settings.confirmMs) return;
    this.start();
    if (listedAt < notBefore) return this.job.waitBriefly(run.signal);
  }

  /** A run has made a call that a listing might have saved. */
  noteCall(): void {
    if (++this.#callsSpent >= CALLS_BEFORE_LISTING) this.start();
  }

  /** Lists in the background, unless that has just failed. Without a listing, rows are fetched singly. */
  start(): void {
    if (now() - (this.job.failure?.at ?? -Infinity) >= REST_AFTER_FAILURE_MS) this.#start();
  }

  /** Returns once there is a listing that began at or after `notBefore`. `wait` waits for one that is running. */
  async ensure(notBefore: number, wait = (): Promise<void> => this.job.done()): Promise<void> {
    while (this.listedAt < notBefore && !this.#upstream.home.isOutgrown) {
      this.#start();
      await wait();
    }
  }

  #start(): void {
    if (!this.#upstream.home.isOutgrown) this.job.start(() => this.#list());
  }

  async #list(): Promise<void> {
    const { routes, writer, mirror } = this.#upstream;
    const startedAt = now();
    const ask = { payer: backgroundPayer(mirror.retired), priority: "listing", notBefore: startedAt } as const;
    const fetcher = new PageFetcher(this.#upstream, (call) =>
      this.job.patiently(mirror.retired, () => this.#upstream.send(call, ask)),
    );
    let first: Stamp | undefined;
    let position = 0;
    for await (const reply of repliesOf("pages", (cursor) => fetcher.send(routes.pages({}, cursor), startedAt))) {
      first ??= reply;
      writer.putRows(reply.data, reply, position);
      position += reply.data.length;
    }
    mirror.retired.throwIfAborted();
    // A deletion elsewhere in the list can make it skip a page, so only the page's own route says that it is gone.
    const missed = writer.markMissed(startedAt);
    await Promise.all(missed.slice(0, MISSED_PAGES_ASKED).map((guid) => fetcher.page(guid).catch(unlessOurs)));
    mirror.retired.throwIfAborted();
    mirror.write(() => {
      if (this.listedAt === -Infinity) mirror.change();
      mirror.setState("listedAt", Math.max(startedAt, this.listedAt));
    });
    if (first) this.#onDone(first);
    this.#callsSpent = 0;
  }
}

/** A page that cannot be asked about stays out of the lists, and the sync asks again. */
function unlessOurs(error: unknown): void {
  if (!isWikiError(error)) throw error;
}
