import { isWikiError } from "../../../errors.ts";
import { NAME_RANK } from "../../../mirror/names.ts";
import { after, all, type Maybe } from "../../../primitives/maybe.ts";
import { NAME_HITS, type Need } from "../../need.ts";
import type { TiroReader } from "../reader.ts";

/** Tiro searches names only, and each hit's aliases cost a call. */
const HITS_TRIED_FOR_ALIASES = 5;

/** Fetches what `name` may mean: the pages that a search finds, and failing those a page with that guid or alias. */
export function loadName(reader: TiroReader, name: string): Maybe<void> {
  const { names } = reader.mirror;
  // Tiro may hold the name with full-width letters or without them.
  const forms = new Set(["NFC", "NFKC"].map((form) => name.trim().normalize(form)));
  return after(all([...forms].map((form) => reader.ownAnswers.search(form, NAME_HITS))), (found) => {
    const isKnown = (page: string): boolean => reader.has({ kind: "row", page });
    if (names.pagesCalled(name, NAME_RANK.name).some(isKnown) || isKnown(name)) return;
    const hits = [...new Set(found.flat().map(({ guid }) => guid))].slice(0, HITS_TRIED_FOR_ALIASES);
    return loadGuidOrAlias(reader, name, [...hits, ...names.pagesCalled(name, NAME_RANK.alias)]);
  });
}

async function loadGuidOrAlias(reader: TiroReader, name: string, candidates: string[]): Promise<void> {
  if (await isFound(reader, { kind: "summary", page: name })) return;
  await Promise.all(candidates.map((page) => isFound(reader, { kind: "aliases", page })));
}

/** A name is seldom a guid, and Tiro may refuse it as one in either of two ways. */
async function isFound(reader: TiroReader, need: Need): Promise<boolean> {
  try {
    await reader.ensure(need);
    return true;
  } catch (error) {
    if (isWikiError(error, "NOT_FOUND", "BAD_USER_INPUT")) return false;
    throw error;
  }
}
