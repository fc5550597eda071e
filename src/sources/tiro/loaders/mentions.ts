import { isWikiError } from "../../../errors.ts";
import { after, type Maybe } from "../../../primitives/maybe.ts";
import type { Subset } from "../../need.ts";
import type { MentionFetch } from "../page-fetcher.ts";
import type { TiroReader } from "../reader.ts";
import { REPLY_LIMIT } from "../rest/routes.ts";
import { ageOfPart, servableUntil } from "../ttl.ts";

/** A run finishes a reading that is going on in the background only if so few calls are left. */
const CALLS_TO_FINISH = 30;

/** Reads pages' mentions for one run: all of them, or in Tiro's order only as far as they are needed. */
export class MentionLoader {
  readonly #reader: TiroReader;
  readonly #fetches = new Map<string, MentionFetch>();

  constructor(reader: TiroReader) {
    this.#reader = reader;
  }

  load(page: string, first = Infinity): Maybe<Subset | undefined> {
    return after(this.#confirmByRow(page), (isConfirmed) => {
      if (isConfirmed) return undefined;
      const fetch = this.#fetchOf(page);
      if (first === Infinity && !fetch.isDone) this.#checkSize(page, fetch);
      const readOn = (): Maybe<Subset | undefined> => {
        if (fetch.isDone) return undefined;
        return fetch.reading.count >= first ? { seenSince: fetch.reading.startedAt } : fetch.next().then(readOn);
      };
      return readOn();
    });
  }

  /** Mentions that are young enough count again if the page's row is the same. That is one call, not many. */
  #confirmByRow(page: string): Maybe<boolean> {
    const reader = this.#reader;
    if (!this.#isYoung(ageOfPart(reader.mirror.reads.of(page), "mentions").readAt)) return false;
    return Promise.resolve(reader.ensure({ kind: "row", page })).then(
      () => reader.has({ kind: "mentions", page }),
      (error) => (isWikiError(error, "UPSTREAM_CONTRACT") ? false : Promise.reject(error)),
    );
  }

  /** What an earlier reading found counts as a part does: while a row confirms it, or while it is as young as one. */
  #fetchOf(page: string): MentionFetch {
    const { fetcher, mirror, run, terms, listedSince } = this.#reader;
    const readSince = terms.asOf - terms.ttl.part;
    const resumeSince = this.#reader.has({ kind: "row", page }) ? readSince : listedSince;
    const fetch = this.#fetches.get(page) ?? fetcher.mentions(page, resumeSince, readSince);
    this.#fetches.set(page, fetch);
    const readAt = fetch.reading.startedAt;
    run.expireAt(servableUntil({ readAt, confirmedAt: Math.max(readAt, mirror.reads.of(page).rowAt) }, terms.ttl));
    return fetch;
  }

  /** Leaves a page with more mentions than the run can pay for to the background. */
  #checkSize(page: string, { reading }: MentionFetch): void {
    const { wiki, run, mirror } = this.#reader;
    const task = { kind: "page", id: page } as const;
    const calls = ((mirror.pages.get(page)?.row?.mentionCount ?? 0) - reading.count) / REPLY_LIMIT;
    const isTooLarge = calls > (wiki.sync.queue.running(task) ? CALLS_TO_FINISH : Math.max(1, run.callsLeft));
    const mayStopEarly = this.#isYoung(mirror.reads.of(page).mentionsReadAt);
    if (!isTooLarge || mayStopEarly || run.readsThrough || wiki.home.isOutgrown) return;
    wiki.sync.queue.run(task);
    throw run.tooManyCalls(
      "One page has very many mentions. They are being read in the background, so ask again later.",
    );
  }

  /** Whether a part from that time could be served, given a row to confirm it. */
  #isYoung(readAt: number): boolean {
    const { asOf, ttl } = this.#reader.terms;
    return servableUntil({ readAt, confirmedAt: Infinity }, ttl) >= asOf;
  }
}
