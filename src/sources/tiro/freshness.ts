/*
 * Whether a Tiro mirror may be served. With the default settings:
 *
 *   12:00:00  A run reads page P. Its row and its parts are stored with the time of their calls.
 *   12:00:08  A run is answered from the mirror, with no call: Tiro answered less than --fresh ago.
 *   12:00:15  That is too long ago, so the next run first makes the check, `pages?since=11:59:00`. It reaches back a
 *             minute, since Tiro's `updatedAt` may lag. A row that differs puts its page's parts out of date.
 *   12:05:01  A check cannot show a deletion, so P's row is too old now. A listing, or P's own route, confirms it.
 *             If the row is the same, the parts still count.
 *   13:00:01  A corrected mention changes no row, so after --max-age the parts are read again anyway.
 *
 * If the check is refused (401, 402 or 403), nothing is served until one succeeds, and the refusal stands for --fresh.
 * If it fails otherwise, the run reads through: it takes only what Tiro gives it now. Under --stale-if-error it takes
 * the mirror as of the last check instead. A process always makes a check of its own before it serves from a file.
 */
import { isGateError, isWikiError } from "../../errors.ts";
import type { Row } from "../../mirror/model.ts";
import { now } from "../../primitives/clock.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../run.ts";
import { Job } from "./job.ts";
import { type Answer, backgroundPayer, type Stamp } from "./rest/client.ts";
import { repliesOf } from "./rest/paging.ts";
import type { List } from "./rest/wire.ts";
import type { Upstream } from "./upstream.ts";
import { LAG_MS } from "./write/pages.ts";

/** A long check goes on as a listing does after this many replies, so that it leaves queries their budget. */
const URGENT_REPLIES = 10;
/** Two processes' clocks may differ by this much. */
const SKEW_MS = 2000;

/** The earliest times from which a run accepts what was read. */
export interface Horizon {
  rows: number;
  parts: number;
  /** Searches, slices, and calls in flight. */
  replies: number;
  /** Whether a recent check vouches for the mirror, or an older one does while Tiro is down, or none. */
  standing: "checked" | "stale" | "unchecked";
}

export class Freshness {
  readonly #upstream: Upstream;
  readonly #openedAt = now();
  /** The rest of a check that has more than one reply. */
  readonly #longCheck = new Job();
  /** When this process last knew of every change. */
  #checkedAt = -Infinity;
  /** A check from before this time no longer vouches for the mirror. */
  #suspendedAt = -Infinity;
  #refusal: { error: unknown; at: number } | undefined;

  constructor(upstream: Upstream) {
    this.#upstream = upstream;
    // A file that was written before the clock was set back would pass for newer than every reply.
    const { mirror } = upstream;
    const writtenAt = Math.max(mirror.state<Stamp>("checked")?.sentAt ?? 0, mirror.backlog.newestRead());
    if (writtenAt > now() + SKEW_MS) mirror.write(() => mirror.clear());
  }

  isVouchedFor(notBefore = now() - this.#upstream.settings.freshMs): boolean {
    return this.#checkedAt >= Math.max(notBefore, this.#suspendedAt);
  }

  /** Throws a refusal that is still remembered. */
  admit(run: Run): Maybe<Horizon> {
    if (run.readsThrough) return since(run.startedAt);
    const notBefore = run.notBefore(run.limits.freshMs);
    if (this.#refusal && this.#refusal.at >= notBefore) throw this.#refusal.error;
    if (this.isVouchedFor(notBefore)) return this.#asOf(run.startedAt, "checked");
    const checked = this.#upstream.mirror.state<Stamp>("checked");
    // An empty mirror needs no check. Its first reply stands for one.
    return checked ? this.#check(run, checked, notBefore) : since(Math.max(notBefore, this.#openedAt));
  }

  noteAnswer(stamp: Stamp): void {
    if (!this.#upstream.mirror.state("checked")) this.vouch(stamp);
  }

  /** A 403 on one route may be a missing scope, so it only brings the next check forward. */
  noteFailure(error: unknown): void {
    if (isGateError(error) || isWikiError(error, "UNAUTHENTICATED")) this.#refuse(error);
    else if (isWikiError(error, "FORBIDDEN")) this.#suspendedAt = now();
  }

  /** Every change before `stamp` is in the mirror. */
  vouch({ sentAt, sourceTime }: Stamp): void {
    if (sentAt <= this.#checkedAt) return;
    const { mirror } = this.#upstream;
    mirror.write(() => mirror.setState("checked", { sentAt, sourceTime }));
    this.#checkedAt = sentAt;
  }

  async #check(run: Run, checked: Stamp, notBefore: number): Promise<Horizon> {
    try {
      if (!this.#longCheck.isRunning) await this.#beginCheck(run, checked, notBefore);
      await this.#longCheck.waitBriefly(run.signal);
    } catch (error) {
      if (isWikiError(error, "FORBIDDEN")) this.#refuse(error);
      // The other routes may work where this one fails.
      if (!isWikiError(error, "UPSTREAM_UNAVAILABLE", "UPSTREAM_CONTRACT", "BAD_USER_INPUT")) throw error;
      const { staleMs, freshMs } = this.#upstream.settings;
      if (
        staleMs > 0 &&
        error.extensions.code === "UPSTREAM_UNAVAILABLE" &&
        this.isVouchedFor(now() - freshMs - staleMs)
      ) {
        run.noteStale(this.#checkedAt);
        return this.#asOf(this.#checkedAt - freshMs, "stale");
      }
    }
    return this.isVouchedFor(notBefore)
      ? this.#asOf(run.startedAt, "checked")
      : since(run.startedAt, run.startedAt - this.#upstream.settings.maxAgeMs);
  }

  async #beginCheck(run: Run, checked: Stamp, notBefore: number): Promise<void> {
    const { routes, writer, mirror } = this.#upstream;
    const filter = { since: Math.floor((checked.sourceTime - LAG_MS) / 1000) * 1000 };
    const ask = { payer: run, priority: "check", notBefore: Math.max(notBefore, this.#suspendedAt) } as const;
    const first = await this.#upstream.send(routes.pages(filter), ask);
    // Runs that shared the call find that the first of them has done the rest.
    if (first.sentAt <= this.#checkedAt || this.#longCheck.isRunning) return;
    writer.putRows(first.data.content, first);
    const { nextCursor } = first.data;
    if (!nextCursor) return this.vouch(first);

    this.#longCheck.start(async () => {
      const payer = backgroundPayer(mirror.retired);
      let replies = 1;
      const fetch = (cursor?: string): Promise<Answer<List<Row>>> =>
        this.#longCheck.patiently(mirror.retired, () =>
          this.#upstream.send(routes.pages(filter, cursor), {
            payer,
            priority: replies < URGENT_REPLIES ? "check" : "listing",
          }),
        );
      for await (const reply of repliesOf("pages", fetch, nextCursor)) {
        writer.putRows(reply.data, reply);
        replies++;
      }
      this.vouch(first);
    });
  }

  #asOf(time: number, standing: Horizon["standing"]): Horizon {
    const { confirmMs, maxAgeMs, freshMs } = this.#upstream.settings;
    return { rows: time - confirmMs, parts: time - maxAgeMs, replies: time - freshMs, standing };
  }

  #refuse(error: unknown): void {
    this.#suspendedAt = now();
    this.#refusal = { error, at: this.#suspendedAt };
  }
}

/** Accepts only rows that were read from `time` on. With `parts`, older parts count once such a row has confirmed them. */
function since(time: number, parts = time): Horizon {
  return { rows: time, parts, replies: time, standing: "unchecked" };
}
