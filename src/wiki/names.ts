import { type Candidate, isWikiError, WikiError } from "../errors.ts";
import { NAME_RANK } from "../mirror/names.ts";
import { after, all, type Maybe, settled } from "../primitives/maybe.ts";
import { ALL_ROWS, NAME_HITS } from "../sources/need.ts";
import { searchPages } from "./pages.ts";
import type { Page, Wiki } from "./wiki.ts";

const CANDIDATES = 5;

/** The page with that guid, once it is known to exist. */
export function pageByGuid(wiki: Wiki, guid: string): Maybe<Page> {
  const page = wiki.page(currentGuid(wiki, guid));
  return after(page.summary(), () => page);
}

/** Each spelling of a person's name had a guid of its own, and still leads to them. */
function currentGuid({ mirror }: Wiki, guid: string): string {
  if (mirror.pages.get(guid)) return guid;
  const [only, rival] = mirror.names.pagesCalled(guid, NAME_RANK.guid);
  return only && !rival ? only : guid;
}

/** The page with that name; failing that, with that guid; failing that, with that alias. It never guesses. */
export function pageByName(wiki: Wiki, name: string): Maybe<Page> {
  function called(rank: number, kind: "row" | "aliases"): Page | undefined {
    const guids = wiki.mirror.names.pagesCalled(name, rank).filter((page) => wiki.reader.has({ kind, page }));
    return only(
      guids.map((guid) => wiki.page(guid)),
      name,
    );
  }
  return wiki.ensure({ kind: "name", name }, () => {
    const guid = currentGuid(wiki, name);
    const page =
      called(NAME_RANK.name, "row") ?? (wiki.knows(guid) ? wiki.page(guid) : called(NAME_RANK.alias, "aliases"));
    return page ?? failWithCandidates(wiki, name);
  });
}

export function pagesByName(wiki: Wiki, names: string[]): Maybe<Page[]> {
  return all(names.map((name) => settled(() => pageByName(wiki, name))));
}

/** The different guids of the pages with those names. */
export function guidsOf(wiki: Wiki, names: string[] = []): Maybe<string[]> {
  return after(pagesByName(wiki, names), (found) => [...new Set(found.map(({ guid }) => guid))]);
}

/** `pageByGuid`, and failing that `pageByName`. */
export function pageByGuidOrName(wiki: Wiki, text: string): Maybe<Page> {
  // Where the rows are at hand, a name need not first be tried on Tiro as a guid.
  const mayBeGuid = !wiki.reader.has(ALL_ROWS) || wiki.knows(text);
  return wiki.after(
    mayBeGuid ? orNothing(() => pageByGuid(wiki, text)) : undefined,
    (page) => page ?? pageByName(wiki, text),
  );
}

/** The one page with that name or alias that the mirror holds, if there is exactly one. It costs no call. */
export function onlyPageCalled(wiki: Wiki, name: string): Page | undefined {
  const guid = wiki.mirror.names.onlyPageCalled(name);
  return guid === undefined ? undefined : wiki.page(guid);
}

/** A name is seldom a guid, and Tiro may refuse it as one in either of two ways. */
export function orNothing<Value>(read: () => Maybe<Value>): Maybe<Value | undefined> {
  const value = settled(read);
  if (!(value instanceof Promise)) return value;
  return value.catch((error) =>
    isWikiError(error, "NOT_FOUND", "BAD_USER_INPUT") ? undefined : Promise.reject(error),
  );
}

function failWithCandidates(wiki: Wiki, name: string): Maybe<never> {
  return after(searchPages(wiki, name.trim().normalize("NFC"), NAME_HITS), (hits) => {
    const hint = hits.length > 0 ? "One of the candidates may be meant." : "Search for a part of the name.";
    throw new WikiError(`No page is named ${JSON.stringify(name)}. ${hint}`, {
      code: "NOT_FOUND",
      candidates: hits.slice(0, CANDIDATES).map(({ page }) => candidateOf(page)),
    });
  });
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
