import type { Entry, Key } from "../../mirror/list.ts";
import type { Folder, FolderFilter, Link } from "../../mirror/model.ts";
import type { PageFilter } from "../../mirror/pages.ts";
import { positionIn, resumeAfter, withNext } from "../../mirror/position.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { ALL_ROWS } from "../need.ts";
import type { GraphPart, OwnAnswers, SeedFilter } from "../source.ts";
import { fetchRows } from "./loaders/rows.ts";
import type { TiroReader } from "./reader.ts";
import type { Answer } from "./rest/client.ts";
import { Paginator, repliesOf } from "./rest/paging.ts";
import { type Call, REPLY_LIMIT, type RowFilter } from "./rest/routes.ts";
import type { Graph } from "./rest/wire.ts";

/** Tiro's own rankings and order, for one run. The pages in each reply also go into the mirror. */
export class TiroAnswers implements OwnAnswers {
  readonly #reader: TiroReader;

  constructor(reader: TiroReader) {
    this.#reader = reader;
  }

  /** Tiro gives no score, so the rank stands for one. */
  search(q: string, limit: number, type?: string): Maybe<{ guid: string; relevance: number }[]> {
    const hits = fetchRows(this.#reader, { q, type }, { limit });
    return after(hits, ({ value }) =>
      value.guids.slice(0, limit).map((guid, index) => ({ guid, relevance: 1 / (index + 1) })),
    );
  }

  seed({ folder, ...filter }: SeedFilter, limit: number): Maybe<GraphPart> {
    return this.#graph(this.#reader.wiki.routes.seed(filter, Math.min(limit, REPLY_LIMIT), folder?.id));
  }

  /** It asks for all that Tiro will give, since Tiro may not cut the farthest pages first. */
  expand(page: string, depth: number): Maybe<GraphPart> {
    const graph = this.#graph(this.#reader.wiki.routes.expand(page, depth), page);
    return after(graph, (part) => ({ ...part, pages: nearestFirst(page, part) }));
  }

  /** Tiro filters its list of notes by folder. Without whole notes that list is not asked for, and no note is known to be there. */
  async notesIn({ id }: Folder): Promise<FolderFilter> {
    const { wiki, run, terms } = this.#reader;
    const { recent, ttl, wholeNotes } = wiki.settings;
    if (!wholeNotes) return { among: [] };
    const [key, notBefore] = [`notes in ${id}`, terms.asOf - terms.ttl.reply];
    let known = recent.get<string[]>(wiki, key, notBefore);
    if (!known) {
      const guids: string[] = [];
      const ask = { requester: run, notBefore, isSuspect: true };
      const replies = repliesOf("notes", (cursor) => wiki.client.get(wiki.routes.notes(cursor, id), ask));
      for await (const { data } of replies) guids.push(...data.map(({ guid }) => guid));
      known = recent.put(wiki, key, { value: guids, sentAt: run.startedAt });
    }
    run.expireAt(known.sentAt + ttl.reply);
    return { among: wiki.mirror.listedNotes.idsOf(known.value) };
  }

  pages(filter: PageFilter, cursor: Key | undefined, limit: number): Maybe<Entry<string>[]> {
    const reader = this.#reader;
    const { type, since, ...others } = filter;
    const canTiroFilter = Object.values(others).every((value) => value === undefined);
    if (canTiroFilter && !reader.has(ALL_ROWS)) return this.#pagesFromTiro({ type, since }, cursor, limit);
    // Only Tiro's whole list gives each page its position.
    return after(reader.ensure(ALL_ROWS), (subset) =>
      reader.mirror.pages.list({ ...filter, seenSince: subset?.seenSince }).read(cursor, limit),
    );
  }

  /** A cursor from here also holds Tiro's own for its reply, and that reply's position, so that paging never starts over. */
  async #pagesFromTiro(filter: RowFilter, cursor: Key | undefined, limit: number): Promise<Entry<string>[]> {
    const paging = new Paginator("pages", cursor?.[3] ? String(cursor[3]) : undefined);
    let position = paging.cursor ? Number(cursor?.[4]) : 0;
    const read = new Map<string, Entry<string>>();
    const positionOf = (guid: string): number | undefined => read.get(guid)?.key[0] as number | undefined;
    let entries: Entry<string>[] = [];
    while (!paging.isDone && entries.length < limit) {
      const place = [paging.cursor ?? "", position];
      const { guids, nextCursor } = (await fetchRows(this.#reader, filter, { cursor: paging.cursor })).value;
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

  #graph(call: Call<Graph>, focus?: string): Maybe<GraphPart> {
    const { wiki, calls } = this.#reader;
    const take = (answer: Answer<Graph>): { guids: string[]; links: Link[] } => {
      wiki.writer.putGraph(answer);
      return { guids: answer.data.pages.map(({ guid }) => guid), links: answer.data.links };
    };
    return after(calls.recall(call, "graph", take, focus), ({ value: { guids, links } }) => ({
      pages: [...new Set(guids)],
      links: () => links,
      isCapped: guids.length >= REPLY_LIMIT,
    }));
  }
}

function nearestFirst(focus: string, { pages, links }: GraphPart): string[] {
  const neighbours = new Map([focus, ...pages].map((guid) => [guid, [] as string[]]));
  for (const { source, target } of links()) {
    neighbours.get(source)?.push(target);
    neighbours.get(target)?.push(source);
  }
  // A Set's iterator reaches what is added on the way, which makes it the queue as well.
  const reached = new Set([focus]);
  for (const guid of reached) {
    for (const next of neighbours.get(guid) ?? []) if (neighbours.has(next)) reached.add(next);
  }
  return [...new Set([...reached, ...neighbours.keys()])];
}
