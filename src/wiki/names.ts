import { type Candidate, isWikiError, WikiError } from "../errors.ts";
import { NAME_RANK } from "../mirror/names.ts";
import { foldName } from "../mirror/text/fold.ts";
import { after, all, type Maybe } from "../primitives/maybe.ts";
import { search } from "./search.ts";
import type { Page, Wiki } from "./wiki.ts";

/** As many as Tiro gives in one call. */
const HITS = 200;
/** Tiro searches names only, and each hit's aliases cost a call. */
const HITS_TRIED_FOR_ALIASES = 5;

/** The page with that guid, once it is known to exist. */
export function pageByGuid(wiki: Wiki, guid: string): Maybe<Page> {
  const page = wiki.page(guid);
  return after(page.summary(), () => page);
}

/** The page with that name; failing that, with that guid; failing that, with that alias. It never guesses. */
export function pageByName(wiki: Wiki, name: string): Maybe<Page> {
  const { reader, mirror } = wiki;
  if (reader.hasAllRows) {
    const called = (rank: number): Page | undefined =>
      only(
        mirror.names.pagesCalled(name, rank).map((guid) => wiki.page(guid)),
        name,
      );
    const page =
      called(NAME_RANK.name) ??
      (reader.knownRow(name) && wiki.page(name)) ??
      (reader.hasAllParts ? called(NAME_RANK.alias) : undefined);
    if (page) return page;
  }
  return lookUp(wiki, name);
}

/** `pageByGuid`, and failing that `pageByName`. */
export async function pageByGuidOrName(wiki: Wiki, text: string): Promise<Page> {
  // Where the rows are at hand, a name need not first be tried on Tiro as a guid.
  const mayBeGuid = !wiki.reader.hasAllRows || wiki.reader.knownRow(text);
  return (mayBeGuid && (await orNothing(() => pageByGuid(wiki, text)))) || pageByName(wiki, text);
}

/** The one page with that name or alias that the mirror holds, if there is exactly one. It costs no call. */
export function onlyPageCalled(wiki: Wiki, name: string): Page | undefined {
  const guids = new Set([NAME_RANK.name, NAME_RANK.alias].flatMap((rank) => wiki.mirror.names.pagesCalled(name, rank)));
  const [guid] = guids;
  return guid !== undefined && guids.size === 1 ? wiki.page(guid) : undefined;
}

function lookUp(wiki: Wiki, name: string): Maybe<Page> {
  const folded = foldName(name);
  // Tiro may hold the name with full-width letters or without them.
  const forms = new Set(["NFC", "NFKC"].map((form) => name.trim().normalize(form)));
  return after(all([...forms].map((form) => search(wiki, form, HITS))), (found) => {
    const hits = [...new Set(found.flat().map(({ page }) => page))];
    const named = hits.filter((page) => foldName(candidateOf(page).name) === folded);
    return only(named, name) ?? (wiki.reader.knownRow(name) ? wiki.page(name) : byGuidOrAlias(wiki, name, hits));
  });
}

async function byGuidOrAlias(wiki: Wiki, name: string, hits: Page[]): Promise<Page> {
  const best = hits.slice(0, HITS_TRIED_FOR_ALIASES);
  const known = wiki.mirror.names.pagesCalled(name, NAME_RANK.alias).map((guid) => wiki.page(guid));
  const tried = [...new Set([...best, ...known])];
  const page = (await orNothing(() => pageByGuid(wiki, name))) ?? only(await withAlias(tried, foldName(name)), name);
  if (page) return page;
  const hint = best.length > 0 ? "One of the candidates may be meant." : "Search for a part of the name.";
  throw new WikiError(`No page is named ${JSON.stringify(name)}. ${hint}`, {
    code: "NOT_FOUND",
    candidates: best.map(candidateOf),
  });
}

async function withAlias(pages: Page[], folded: string): Promise<Page[]> {
  const aliases = await Promise.all(pages.map(({ wiki, guid }) => orNothing(() => wiki.reader.aliases(guid))));
  return pages.filter((_, index) => aliases[index]?.some((alias) => foldName(alias) === folded));
}

/** A name is seldom a guid, and Tiro may refuse it as one in either of two ways. */
export async function orNothing<Value>(read: () => Maybe<Value>): Promise<Value | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isWikiError(error, "NOT_FOUND", "BAD_USER_INPUT")) return undefined;
    throw error;
  }
}

function only(pages: Page[], name: string): Page | undefined {
  if (pages.length <= 1) return pages[0];
  throw new WikiError(`${pages.length} pages are named ${JSON.stringify(name)}. Ask again with a candidate's guid.`, {
    code: "AMBIGUOUS_NAME",
    candidates: pages.map(candidateOf),
  });
}

/** For a page that a search or a listing has just put in the mirror. */
function candidateOf({ wiki, guid }: Page): Candidate {
  const { name = "", pageType = "" } = wiki.mirror.pages.get(guid)?.row ?? {};
  return { guid, name, pageType };
}
