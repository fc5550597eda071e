import type { Key } from "../mirror/list.ts";
import type { Passage, PassageKind, Period } from "../mirror/model.ts";
import type { PageRole, PassageFilter } from "../mirror/passage-search.ts";
import { termsOf } from "../mirror/text/search.ts";
import { badInput } from "../primitives/bad-input.ts";
import type { WikiMention } from "./mentions.ts";
import { pageByName } from "./names.ts";
import { checkFolderId, guidsOf, pathOfFolder } from "./notes.ts";
import type { Page, Wiki } from "./wiki.ts";

/** FTS5 reads the index once for each word. */
const MAX_WORDS = 64;
/** Each prefix may have the text of many passages read. */
const MAX_PREFIXES = 3;
const PASSAGES_BEFORE = 3;
/** Pages are always counted up to this many, so that a list and its total share one reading. */
const SHARED_LIMIT = 50;

/** A passage of one wiki. */
export interface WikiPassage {
  wiki: Wiki;
  passage: Passage;
  /** What it was found by, which its excerpt should show. */
  sought?: { filter: PassageFilter; page?: string };
}

/** Pages are named as for `pageByName`. */
export interface PassageChoice extends Period {
  text?: string;
  about?: string[];
  speaker?: string;
  kind?: PassageKind;
  folderId?: number;
}

export interface WikiPageCount {
  page: Page;
  count: number;
  latest: WikiPassage;
  /** How many pages there are in all. */
  total: number;
}

/** Checks what needs no lookup, so that a bad argument starts no sync. */
export function checkChoice(wiki: Wiki, { text, speaker, kind, folderId }: PassageChoice): void {
  const terms = termsOf(text ?? "");
  const words = text === undefined ? 1 : terms.flatMap((term) => term.words).length;
  if (terms.filter((term) => term.isPrefix).length > MAX_PREFIXES)
    throw badInput("text", `must hold at most ${MAX_PREFIXES} words that end in *.`);
  if (words === 0) throw badInput("text", "must hold a word to search for.");
  if (words > MAX_WORDS) throw badInput("text", `must hold at most ${MAX_WORDS} words, not ${words}.`);
  checkFolderId(wiki, folderId);
  if (!wiki.reader.remote) return;
  if (speaker !== undefined) throw badInput("speaker", "cannot be used on Tiro, whose paragraphs name no speaker.");
  if (kind !== undefined && kind !== "TEXT")
    throw badInput("kind", "can only be TEXT on Tiro, which marks no decisions or tasks.");
}

export async function filterOf(
  wiki: Wiki,
  { text, about, speaker, folderId, ...rest }: PassageChoice,
): Promise<PassageFilter> {
  return {
    ...rest,
    terms: text === undefined ? undefined : termsOf(text),
    about: await guidsOf(wiki, about),
    speaker: speaker === undefined ? undefined : (await pageByName(wiki, speaker)).guid,
    under: await pathOfFolder(wiki, folderId),
    isMentionsOnly: wiki.reader.hidesNotes,
  };
}

/** The key after which a note's passages start a few before the one with that guid, which `first` and `maxChars` still reach. */
export function keyAround(
  wiki: Wiki,
  filter: PassageFilter & { noteId: string },
  guid: string,
  first: number,
  maxChars = Infinity,
): Key | undefined {
  const { passages, search } = wiki.mirror;
  const ordinal = passages.ordinalOf(filter.noteId, guid);
  if (ordinal === undefined) throw badInput("around", "is not the id of a passage of this note.");
  const wanted = Math.min(PASSAGES_BEFORE, Math.floor((first - 1) / 2));
  let room = maxChars - (search.list(filter, "AS_WRITTEN").read([ordinal, ""], 1)[0]?.item.text.length ?? 0);
  for (const [index, { item }] of search
    .list(filter, "BACKWARD")
    .read([-ordinal], wanted + 1)
    .entries()) {
    room -= item.text.length;
    if (index === wanted || room < 0) return [item.ordinal, item.guid];
  }
  return undefined;
}

/** Until Tiro has listed its notes again, the passage says no more than the mention does. */
export function passageOf({ wiki, mention }: WikiMention): WikiPassage | null {
  const [passage] = wiki.mirror.recall(`passage ${mention.passage}`, () => wiki.mirror.passages.get([mention.passage]));
  if (!passage) return null;
  const isHidden = passage.isFromNote && wiki.reader.hidesNotes;
  return {
    wiki,
    passage: isHidden ? { ...passage, text: mention.text } : passage,
    sought: { filter: {}, page: mention.page },
  };
}

export function countPages(
  wiki: Wiki,
  filter: PassageFilter,
  role: PageRole,
  subtype: string | undefined,
  limit: number,
): WikiPageCount[] {
  if (wiki.reader.remote && (role === "SPEAKER" || role === "PARTICIPANT")) {
    throw badInput("role", `cannot be ${role} on Tiro, whose paragraphs say neither who spoke nor who came.`);
  }
  const { search, passages } = wiki.mirror;
  const counts = search.pages(filter, role, subtype, Math.max(limit, SHARED_LIMIT)).slice(0, limit);
  // Read now, since a sync may remove a passage before its field is resolved.
  const latest = new Map(passages.get(counts.map((count) => count.latest)).map((passage) => [passage.id, passage]));
  return counts.flatMap(({ page, count, total, latest: id }) => {
    const passage = latest.get(id);
    return passage ? { total, page: wiki.page(page), count, latest: { wiki, passage, sought: { filter, page } } } : [];
  });
}
