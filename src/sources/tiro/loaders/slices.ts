// Slices of the graph, for a mirror that is not whole. Each takes one call, where its pages' links would take many.
import { after, all, type Maybe } from "../../../primitives/maybe.ts";
import type { Subset } from "../../need.ts";
import { unlessNotFound } from "../../not-found.ts";
import type { TiroReader } from "../reader.ts";
import type { Answer } from "../rest/client.ts";
import { type Call, REPLY_LIMIT } from "../rest/routes.ts";
import type { Graph } from "../rest/wire.ts";

/** The guids that a slice held. */
interface Fetched {
  pages: string[];
  links: string[];
}

export function loadAround(reader: TiroReader, page: string, hops: number): Maybe<Subset> {
  const slice = fetchSlice(reader, reader.wiki.routes.around(page, hops), page);
  return after(slice, ({ pages, links }) => ({ links, isCapped: pages.length >= REPLY_LIMIT }));
}

export function loadAmong(reader: TiroReader, wanted: string[]): Maybe<Subset> {
  // The route may leave out a page that has no link in the set, so only a 404 shows that one is gone.
  const confirm = async (page: string): Promise<unknown> => reader.ensure({ kind: "row", page });
  return after(fetchSlice(reader, reader.wiki.routes.links(wanted)), ({ pages, links }) => {
    const leftOut = wanted.filter((page) => !pages.includes(page));
    return after(all(leftOut.map((page) => confirm(page).catch(unlessNotFound))), () => ({ links }));
  });
}

function fetchSlice({ wiki, calls }: TiroReader, call: Call<Graph>, around?: string): Maybe<Fetched> {
  const take = (answer: Answer<Graph>): Fetched => ({
    pages: answer.data.pages.map(({ guid }) => guid),
    links: wiki.writer.putSlice(answer, around),
  });
  return after(calls.recall(call, "slice", take, around), ({ value }) => value);
}
