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
 *
 * Rows that other replicas have read may be five minutes old, and may have changed since. So a replica's first check
 * reaches back that much further.
 */

import { isGateError, isWikiError } from "../../errors.ts";
import type { Row } from "../../mirror/model.ts";
import { now } from "../../primitives/clock.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import { endsWithin, unlessAborted } from "../../primitives/waiting.ts";
import type { Run } from "../run.ts";
import { type Running, waitBriefly } from "./patience.ts";
import { type Answer, backgroundRequester, type Stamp } from "./rest/client.ts";
import { repliesOf } from "./rest/paging.ts";
import type { RowFilter } from "./rest/routes.ts";
import type { List } from "./rest/wire.ts";
import type { Ttl } from "./ttl.ts";
import type { TiroWiki } from "./wiki.ts";
import { LAG_MS } from "./write/pages.ts";

/** A long check goes on as a listing does after this many replies, so that it leaves queries their budget. */
const URGENT_REPLIES = 10;
/** Two processes' clocks may differ by this much. */
const SKEW_MS = 2000;
/** The client sends a silent check again after a second. If that one is silent too, a stale answer is better than none. */
const STALE_AFTER_MS = 1500;
const NO_TTL: Ttl = { reply: 0, row: 0, part: 0 };

/** The terms on which one run reads the mirror: it takes what may still be served at `asOf`. */
export interface Terms {
  asOf: number;
  ttl: Ttl;
  /** Whether a recent check stands behind the mirror, or an older one does while Tiro is down, or none. */
  standing: "checked" | "stale" | "unchecked";
}

export class Freshness {
  readonly #wiki: TiroWiki;
  readonly #openedAt = now();
  /** When this process last knew of every change. */
  #checkedAt = -Infinity;
  /** A check from before this time no longer counts. */
  #suspendedAt = -Infinity;
  #refusal: { error: unknown; at: number } | undefined;
  /** The rest of a check that has more than one reply. */
  #longCheck: Running | undefined;

  constructor(wiki: TiroWiki) {
    this.#wiki = wiki;
  }

  /** Empties a file that was written before the clock was set back, since it would pass for newer than every reply. */
  distrustFuture(): void {
    const { mirror } = this.#wiki;
    const writtenAt = Math.max(mirror.state<Stamp>("checked")?.sentAt ?? 0, mirror.reads.newest());
    if (writtenAt > now() + SKEW_MS) mirror.write(() => mirror.clear());
  }

  get checkedAt(): number {
    return this.#checkedAt;
  }

  isCheckedSince(time: number): boolean {
    return this.#checkedAt >= Math.max(time, this.#suspendedAt);
  }

  /** Makes the check if one is due. Throws a refusal that is still remembered. */
  admit(run: Run): Maybe<Terms> {
    if (run.readsThrough) return { asOf: run.startedAt, ttl: NO_TTL, standing: "unchecked" };
    const notBefore = run.notBefore(run.limits.freshMs);
    if (this.#refusal && this.#refusal.at >= notBefore) throw this.#refusal.error;
    if (this.isCheckedSince(notBefore)) return this.#termsOf(run, notBefore);
    const last = this.#wiki.mirror.state<Stamp>("checked");
    if (last) return this.#checkFor(run, last, notBefore);
    // An empty mirror needs no check, unless other replicas may fill it. Its first reply stands for one.
    return this.#wiki.shared ? this.#joinAndCheck(run, notBefore) : this.#emptyTerms(notBefore);
  }

  noteAnswer({ sentAt, sourceTime }: Stamp): void {
    const { mirror, shared } = this.#wiki;
    if (mirror.state("checked")) return;
    if (shared) mirror.write(() => mirror.setState("checked", { sentAt, sourceTime }));
    else this.markChecked({ sentAt, sourceTime });
  }

  /** A 403 on one route may be a missing scope, so it only brings the next check forward. */
  noteFailure(error: unknown): void {
    if (isGateError(error) || isWikiError(error, "UNAUTHENTICATED")) this.#refuse(error);
    else if (isWikiError(error, "FORBIDDEN")) this.#suspendedAt = now();
  }

  /** Every change before `stamp` is in the mirror. */
  markChecked({ sentAt, sourceTime }: Stamp): void {
    if (sentAt <= this.#checkedAt) return;
    const { mirror } = this.#wiki;
    mirror.write(() => mirror.setState("checked", { sentAt, sourceTime }));
    this.#checkedAt = sentAt;
  }

  /** A time of this process's, as a call that was sent then would have it. */
  stampOf(sentAt: number): Stamp {
    const last = this.#wiki.mirror.state<Stamp>("checked");
    return { sentAt, sourceTime: last ? last.sourceTime + sentAt - last.sentAt : sentAt };
  }

  /** One call has Tiro accept the key, and gives the time by Tiro's clock, which a check needs. */
  async #joinAndCheck(run: Run, notBefore: number): Promise<Terms> {
    const oneRow = this.#wiki.routes.pages({}, undefined, 1);
    try {
      const first = await this.#wiki.send(oneRow, { requester: run, priority: "check", notBefore });
      return await this.#checkFor(run, first, notBefore);
    } catch (error) {
      if (!isFaultOfRoute(error)) this.#fail(error);
      return this.#emptyTerms(notBefore);
    }
  }

  async #checkFor(run: Run, last: Stamp, notBefore: number): Promise<Terms> {
    const { ttl, staleMs } = this.#wiki.settings;
    const mayBeStale = (): boolean => staleMs > 0 && this.isCheckedSince(now() - ttl.reply - staleMs);
    try {
      if (!this.#longCheck) {
        const check = this.#check(run, last, notBefore);
        if (mayBeStale() && !(await endsWithin(check, STALE_AFTER_MS)) && mayBeStale()) return this.#staleTerms(run);
        await unlessAborted(check, run.signal);
      }
      await waitBriefly(this.#longCheck, run.signal);
    } catch (error) {
      if (!isFaultOfRoute(error)) throw error;
      if (isWikiError(error, "UPSTREAM_UNAVAILABLE") && mayBeStale()) return this.#staleTerms(run);
    }
    return this.#termsOf(run, notBefore);
  }

  /** The run pays for the call, but may be answered without it. So the call goes on when the run ends. */
  async #check(run: Run, last: Stamp, notBefore: number): Promise<void> {
    const { routes, writer, mirror, shared, settings } = this.#wiki;
    const reachMs = LAG_MS + (shared && this.#checkedAt === -Infinity ? settings.ttl.row : 0);
    const filter = { since: Math.floor((last.sourceTime - reachMs) / 1000) * 1000 };
    const requester = { signal: mirror.retired, claimCall: () => run.claimCall(), countCall: () => run.countCall() };
    const ask = { requester, priority: "check", notBefore: Math.max(notBefore, this.#suspendedAt) } as const;
    const first = await this.#wiki.send(routes.pages(filter), ask).catch((error) => this.#fail(error));
    // Runs that shared the call find that the first of them has done the rest.
    if (first.sentAt <= this.#checkedAt || this.#longCheck) return;
    writer.putRows(first.data.content, first);
    if (!first.data.nextCursor) return this.markChecked(first);
    const end = (): void => {
      this.#longCheck = undefined;
    };
    this.#longCheck = { startedAt: now(), done: this.#finishCheck(filter, first).then(end, end) };
  }

  async #finishCheck(filter: RowFilter, first: Answer<List<unknown>>): Promise<void> {
    const { routes, writer, mirror, sync } = this.#wiki;
    const requester = backgroundRequester(mirror.retired);
    let replies = 1;
    const fetch = (cursor?: string): Promise<Answer<List<Row>>> => {
      const priority = replies++ < URGENT_REPLIES ? "check" : "listing";
      return sync.queue
        .whenBudgetAllows(() => this.#wiki.send(routes.pages(filter, cursor), { requester, priority }))
        .catch((error) => this.#fail(error));
    };
    for await (const reply of repliesOf("pages", fetch, first.data.nextCursor ?? undefined))
      writer.putRows(reply.data, reply);
    this.markChecked(first);
  }

  /** With no check behind it, a part counts only once its row has been read again. */
  #termsOf({ startedAt: asOf }: Run, notBefore: number): Terms {
    const { ttl } = this.#wiki.settings;
    if (this.isCheckedSince(notBefore)) return { asOf, ttl, standing: "checked" };
    return { asOf, ttl: { ...NO_TTL, part: ttl.part }, standing: "unchecked" };
  }

  #emptyTerms(notBefore: number): Terms {
    return { asOf: Math.max(notBefore, this.#openedAt), ttl: NO_TTL, standing: "unchecked" };
  }

  #staleTerms(run: Run): Terms {
    const { ttl } = this.#wiki.settings;
    run.noteStale(this.#checkedAt);
    return { asOf: this.#checkedAt - ttl.reply, ttl, standing: "stale" };
  }

  /** On the check's own route, a 403 does mean that the key has lost the workspace. */
  #fail(error: unknown): never {
    if (isWikiError(error, "FORBIDDEN")) this.#refuse(error);
    throw error;
  }

  #refuse(error: unknown): void {
    this.#suspendedAt = now();
    this.#refusal = { error, at: this.#suspendedAt };
  }
}

/** The other routes may work where one fails like this. */
function isFaultOfRoute(error: unknown): boolean {
  return isWikiError(error, "UPSTREAM_UNAVAILABLE", "UPSTREAM_CONTRACT", "BAD_USER_INPUT");
}
