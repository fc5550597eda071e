import type { Entry, Key, List } from "../../mirror/list.ts";
import type { Mention, Period } from "../../mirror/model.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import type { MentionFetch } from "./page-fetcher.ts";
import { positionIn, resumeAfter, withNext } from "./position.ts";
import { REPLY_LIMIT } from "./rest/routes.ts";
import type { RunParts } from "./run-parts.ts";

/** A run finishes a reading that is going on in the background only if so few calls are left. */
const CALLS_TO_FINISH = 30;

/** Reads pages' mentions for one run: all of them, or in Tiro's order only as far as they are shown. */
export class MentionLoader {
  readonly #parts: RunParts;
  readonly #isHeld: (guid: string) => Maybe<boolean>;
  readonly #fetches = new Map<string, MentionFetch>();

  constructor(parts: RunParts, isHeld: (guid: string) => Maybe<boolean>) {
    this.#parts = parts;
    this.#isHeld = isHeld;
  }

  hasAll(guid: string): boolean {
    return this.#fetches.get(guid)?.isDone || this.#parts.holdings.part(guid, "mentions") === "held";
  }

  loadAll(guid: string): Maybe<void> {
    return after(this.#unfinished(guid), (fetch) => fetch && this.#finish(guid, fetch));
  }

  inOrder(guid: string, { since, until }: Period): List<Mention> {
    const { mentions } = this.#parts.wiki.mirror;
    const read = (cursor: Key | undefined, limit: number, seenSince?: number): Entry<Mention>[] => {
      const start = cursor && resumeAfter(cursor, (mention) => mentions.positionOf(guid, mention, seenSince ?? 0));
      return withNext(mentions.of(guid, { since, until, orderBy: "SOURCE", seenSince }).read(start, limit));
    };
    const readOn = (fetch: MentionFetch, cursor: Key | undefined, limit: number): Maybe<Entry<Mention>[]> => {
      if (fetch.isDone) return read(cursor, limit);
      const { count, startedAt } = fetch.reading;
      const entries = count > (cursor ? positionIn(cursor) + 1 : 0) ? read(cursor, limit, startedAt) : [];
      return entries.length === limit ? entries : fetch.next().then(() => readOn(fetch, cursor, limit));
    };
    return {
      read: (cursor, limit) =>
        after(this.#unfinished(guid), (fetch) => (fetch ? readOn(fetch, cursor, limit) : read(cursor, limit))),
      count: () => after(this.loadAll(guid), () => mentions.of(guid, { since, until, orderBy: "NEWEST" }).count()),
    };
  }

  /** This run's reading of the page's mentions, unless the mirror has them all. */
  #unfinished(guid: string): Maybe<MentionFetch | undefined> {
    if (this.#fetches.get(guid)?.isDone) return undefined;
    return after(this.#isHeld(guid), (isHeld) => {
      if (isHeld) return undefined;
      const { fetcher, holdings } = this.#parts;
      const { rows, parts } = holdings.horizon;
      // What an earlier reading found counts as a part does: while a row confirms it, or by its own youth.
      const row = holdings.row(guid);
      const fetch = this.#fetches.get(guid) ?? fetcher.mentions(guid, row ? parts : rows, parts);
      // These two limit the result's life to the reading's.
      holdings.isYoung(fetch.reading.startedAt);
      if (!row) holdings.isConfirmed(fetch.reading.startedAt);
      this.#fetches.set(guid, fetch);
      return fetch;
    });
  }

  async #finish(guid: string, fetch: MentionFetch): Promise<void> {
    const { wiki, run, holdings } = this.#parts;
    const page = wiki.mirror.pages.get(guid);
    const mayStopEarly = holdings.isYoung(page?.reads?.mentionsReadAt || -Infinity);
    const calls = ((page?.row?.mentionCount ?? 0) - fetch.reading.count) / REPLY_LIMIT;
    const isTooLarge = calls > (wiki.sync.isReading(guid) ? CALLS_TO_FINISH : Math.max(1, run.callsLeft));
    if (isTooLarge && !mayStopEarly && !run.readsThrough && !wiki.home.isOutgrown) {
      wiki.sync.readSoon(guid);
      throw run.tooManyCalls(
        "One page has very many mentions. They are being read in the background, so ask again later.",
      );
    }
    while (!fetch.isDone) await fetch.next();
  }
}
