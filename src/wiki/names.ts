import { type Candidate, isWikiError, WikiError } from "../errors.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { REPLY_LIMIT } from "../sources/tiro/rest/routes.ts";
import type { Row } from "../sources/tiro/rest/wire.ts";
import { foldName } from "./cache/catalog.ts";
import type { Page } from "./page.ts";
import { search } from "./pages.ts";
import type { Wiki } from "./wiki.ts";

/** Tiro searches names only, and each hit's aliases cost a call. */
const HITS_TRIED_FOR_ALIASES = 5;

interface Match {
  page: Page;
  row: Row;
}

/** The page with that guid, once it is known to exist. */
export function pageByGuid(wiki: Wiki, guid: string): Maybe<Page> {
  const page = wiki.page(guid);
  return after(page.node(), () => page);
}

/** The page with that name; failing that, with that guid; failing that, with that alias. It never guesses. */
export function pageByName(wiki: Wiki, name: string): Maybe<Page> {
  const { catalog } = wiki;
  if (catalog) {
    const matches = catalog.named(name).map((entry) => ({ page: wiki.pageOfRow(entry.data, entry), row: entry.data }));
    const page = only(matches, name) ?? (catalog.get(name) && pageByGuid(wiki, name));
    if (page) return page;
  }
  const key = `name ${name}`;
  const guid = wiki.store.recall<string>(key, wiki.freshSince)?.data;
  if (guid !== undefined) return pageByGuid(wiki, guid);
  return lookUp(wiki, name).then((page) => {
    const { startedAt } = wiki.operation;
    wiki.store.remember(key, { data: page.guid, sentAt: startedAt, sourceTime: startedAt });
    return page;
  });
}

async function lookUp(wiki: Wiki, name: string): Promise<Page> {
  const folded = foldName(name);
  // Tiro may hold the name with full-width letters or without them.
  const forms = new Set(["NFC", "NFKC"].map((form) => name.trim().normalize(form)));
  const found = await Promise.all([...forms].map((form) => search(wiki, form, REPLY_LIMIT)));
  const hits = [...new Map(found.flat().map((hit) => [hit.page, hit])).values()];
  const best = hits.slice(0, HITS_TRIED_FOR_ALIASES);
  const page =
    only(
      hits.filter(({ row }) => foldName(row.canonicalName) === folded),
      name,
    ) ??
    (await orNothing(() => pageByGuid(wiki, name))) ??
    only(await withAlias(best, folded), name);
  if (page) return page;
  const hint = best.length > 0 ? "One of the candidates may be meant." : "Search for a part of the name.";
  throw new WikiError(`No page is named ${JSON.stringify(name)}. ${hint}`, {
    code: "NOT_FOUND",
    candidates: best.map(toCandidate),
  });
}

async function withAlias(hits: Match[], folded: string): Promise<Match[]> {
  const aliases = await Promise.all(hits.map(({ page }) => orNothing(() => page.aliases())));
  return hits.filter((_, index) => aliases[index]?.some((alias) => foldName(alias) === folded));
}

/** A name is seldom a guid, and Tiro may refuse it as one in either of two ways. */
async function orNothing<Value>(read: () => Maybe<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isWikiError(error, "NOT_FOUND", "BAD_USER_INPUT")) return undefined;
    throw error;
  }
}

function only(matches: Match[], name: string): Page | undefined {
  if (matches.length <= 1) return matches[0]?.page;
  throw new WikiError(`${matches.length} pages are named ${JSON.stringify(name)}. Ask again with a candidate's guid.`, {
    code: "AMBIGUOUS_NAME",
    candidates: matches.map(toCandidate),
  });
}

function toCandidate({ row }: Match): Candidate {
  return { guid: row.guid, name: row.canonicalName, pageType: row.pageType };
}
