import { after, type Maybe } from "../primitives/maybe.ts";
import type { Answer } from "../sources/tiro/rest/client.ts";
import type { Row } from "../sources/tiro/rest/wire.ts";
import type { Listing } from "./listing.ts";
import { byRank, type PageOrder, rankOf, updateTime } from "./order.ts";
import type { Page } from "./page.ts";
import { Pager } from "./pager.ts";
import type { Wiki } from "./wiki.ts";

export interface PageListFilter {
  type?: string;
  since?: number;
  orderBy?: PageOrder;
}

export interface SearchHit {
  page: Page;
  row: Row;
  relevance: number;
}

export function search(wiki: Wiki, q: string, limit: number, type?: string): Maybe<SearchHit[]> {
  return after(wiki.recall(wiki.routes.pages({ q, type }, undefined, limit)), (answer) =>
    answer.data.content.slice(0, limit).map(({ score, ...row }, index) => ({
      page: wiki.pageOfRow(row, answer),
      row,
      relevance: score ?? 1 / (index + 1),
    })),
  );
}

/** The workspace's rows, from the catalog where there is one. Only those that are shown need to become pages. */
export function listPages(wiki: Wiki, { type, since, orderBy }: PageListFilter): Listing<Answer<Row>> {
  const pager = new Pager<Row>("pages");
  const fetched: Answer<Row>[] = [];
  const passes = ({ data }: Answer<Row>): boolean =>
    (type === undefined || data.pageType === type) && (since === undefined || updateTime(data) >= since);
  const catalogued = wiki.catalog?.entries().filter(passes);

  async function fetch(isEnough?: (rows: Answer<Row>[]) => boolean): Promise<Answer<Row>[]> {
    while (!pager.isComplete && !isEnough?.(fetched)) {
      const added = await pager.advance(async (cursor) => wiki.recall(wiki.routes.pages({ type, since }, cursor)));
      for (const data of added.data) fetched.push({ ...added, data });
    }
    return fetched;
  }

  return {
    scope: `p:${wiki.workspace.guid}`,
    idOf: ({ data }) => data.guid,
    read: (isEnough) =>
      orderBy
        ? after(catalogued ?? fetch(), (rows) => byRank(rows, ({ data }) => rankOf(data, orderBy)))
        : (catalogued ?? fetch(isEnough)),
    count: () => after(catalogued ?? fetch(), (rows) => rows.length),
  };
}
