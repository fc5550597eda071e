import type { List, LocalList } from "../mirror/list.ts";
import type { PageOrder } from "../mirror/model.ts";
import type { PageFilter } from "../mirror/pages.ts";
import { isRow } from "../mirror/pages.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Page, Wiki } from "./wiki.ts";

export interface SearchHit {
  page: Page;
  relevance: number;
}

/** The guids of the pages that pass the filter. */
export function listPages(wiki: Wiki, filter: PageFilter, orderBy: PageOrder | undefined): List<string> {
  const withList = <Value>(read: (list: LocalList<string>) => Value): Maybe<Value> =>
    wiki.ensure({ kind: "rows", filter }, (subset) =>
      read(wiki.mirror.pages.list({ ...filter, seenSince: subset?.seenSince }, orderBy)),
    );
  return {
    read: (cursor, limit) =>
      orderBy ? withList((list) => list.read(cursor, limit)) : wiki.answers.pages(filter, cursor, limit),
    count: () => withList((list) => list.count()),
  };
}

/** The pages with a name like `keyword`, best first. */
export function searchPages(wiki: Wiki, keyword: string, limit: number, type?: string): Maybe<SearchHit[]> {
  return wiki.after(wiki.answers.search(keyword, limit, type), (hits) =>
    hits.map(({ guid, relevance }) => ({ page: wiki.page(guid), relevance })),
  );
}

export function maybeSameAs({ mirror }: Wiki, guid: string): string[] {
  const row = mirror.pages.get(guid)?.row;
  return (isRow(row) && row.maybeSameAs) || [];
}
