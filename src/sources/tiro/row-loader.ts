import type { Entry, Key, List } from "../../mirror/list.ts";
import type { PageFilter } from "../../mirror/pages.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { positionIn, resumeAfter, withNext } from "./position.ts";
import { recall } from "./recall.ts";
import type { Recent } from "./recent-replies.ts";
import { Paging } from "./rest/paging.ts";
import type { RowFilter } from "./rest/routes.ts";
import type { RunParts } from "./run-parts.ts";

/** One reply of the list of pages, once its rows are in the mirror. */
type Reply = Recent<{ guids: string[]; nextCursor?: string | null }>;

/** Reads the list of pages for one run: from the mirror where a listing has filled it, and otherwise from Tiro. */
export class RowLoader {
  readonly #parts: RunParts;

  constructor(parts: RunParts) {
    this.#parts = parts;
  }

  /** The cheapest call that meets the gate. */
  tryOne(): Maybe<void> {
    return after(this.#reply({}, undefined, undefined, 1), () => {});
  }

  load(filter: PageFilter): Maybe<PageFilter> {
    return this.#isListed() ? filter : this.#fetch(filter);
  }

  inOrder(filter: PageFilter): List<string> {
    const { pages } = this.#parts.wiki.mirror;
    const { type, since, ...others } = filter;
    const fromMirror = (loaded: PageFilter, cursor: Key | undefined, limit: number): Entry<string>[] =>
      withNext(pages.list(loaded).read(cursor && resumeAfter(cursor, (guid) => pages.get(guid)?.position), limit));
    return {
      read: (cursor, limit) => {
        if (this.#isListed()) return fromMirror(filter, cursor, limit);
        if (Object.values(others).every((value) => value === undefined))
          return this.#fromTiro({ type, since }, cursor, limit);
        // Tiro cannot filter by the rest, and only its whole list gives each page its position.
        return this.#fetch({}).then((loaded) => fromMirror({ ...filter, ...loaded }, cursor, limit));
      },
      count: () => after(this.load(filter), (loaded) => pages.list(loaded).count()),
    };
  }

  #isListed(): boolean {
    return this.#parts.holdings.isConfirmed(this.#parts.wiki.listing.listedAt);
  }

  async #fetch(filter: PageFilter): Promise<PageFilter> {
    const { wiki, run, holdings } = this.#parts;
    const { type, since } = filter;
    const isWholeList = type === undefined && since === undefined;
    if (isWholeList && !run.readsThrough) {
      await wiki.listing
        .ensure(holdings.horizon.rows, () => wiki.listing.job.doneUnlessStalled(run.signal))
        .catch((error) => wiki.mirror.isRetired || Promise.reject(error));
      if (this.#isListed()) return filter;
    }
    let [seenSince, position] = [Infinity, 0];
    for (const paging = new Paging("pages"); !paging.isDone; ) {
      const { value, sentAt } = await this.#reply({ type, since }, paging.cursor, isWholeList ? position : undefined);
      paging.advance(value.nextCursor);
      seenSince = Math.min(seenSince, sentAt);
      position += value.guids.length;
    }
    return { ...filter, seenSince };
  }

  /** A cursor from here also holds Tiro's own for its reply, and that reply's position, so that paging never starts over. */
  async #fromTiro(filter: RowFilter, cursor: Key | undefined, limit: number): Promise<Entry<string>[]> {
    const paging = new Paging("pages", cursor?.[3] ? String(cursor[3]) : undefined);
    let position = paging.cursor ? Number(cursor?.[4]) : 0;
    const read = new Map<string, Entry<string>>();
    const positionOf = (guid: string): number | undefined => read.get(guid)?.key[0] as number | undefined;
    let entries: Entry<string>[] = [];
    while (!paging.isDone && entries.length < limit) {
      const place = [paging.cursor ?? "", position];
      const { guids, nextCursor } = (await this.#reply(filter, paging.cursor)).value;
      paging.advance(nextCursor);
      for (const guid of guids) {
        if (!read.has(guid)) read.set(guid, { item: guid, key: [position, guid, ...place] });
        position++;
      }
      if (cursor && !paging.isDone && position <= positionIn(cursor) + 1) continue;
      const [start = -1, last = ""] = cursor ? resumeAfter(cursor, positionOf) : [];
      entries = [...read.values()].filter(({ item, key }) => positionIn(key) >= Number(start) && item !== last);
    }
    return withNext(entries.slice(0, limit));
  }

  #reply(filter: RowFilter, cursor: string | undefined, position?: number, limit?: number): Maybe<Reply> {
    const { routes, writer } = this.#parts.wiki;
    const call = routes.pages(filter, cursor, limit);
    return recall(this.#parts, call, `${position}`, (answer) => {
      writer.putRows(answer.data.content, answer, position);
      return { guids: answer.data.content.map(({ guid }) => guid), nextCursor: answer.data.nextCursor };
    });
  }
}
