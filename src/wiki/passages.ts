import type { Key } from "../mirror/list.ts";
import type { Passage, PassageKind, Period } from "../mirror/model.ts";
import type { PassageFilter } from "../mirror/passage-filter.ts";
import type { PageRole } from "../mirror/passage-search.ts";
import { lineGuids } from "../mirror/passages.ts";
import { dayOf } from "../mirror/period.ts";
import { foldName } from "../mirror/text/fold.ts";
import { termsOf } from "../mirror/text/search.ts";
import { badInput } from "../primitives/bad-input.ts";
import { after, all, type Maybe, settled } from "../primitives/maybe.ts";
import { parseTime } from "../primitives/time.ts";
import { confirmed } from "./confirm.ts";
import { Found } from "./found.ts";
import type { WikiMention } from "./mentions.ts";
import { guidsOf, onlyPageCalled, pageByName } from "./names.ts";
import { currentNoteId, filterOfFolder, hidesNoteDetails, noteOf, originOf, personCalled } from "./notes.ts";
import type { Page, Wiki } from "./wiki.ts";

/** FTS5 reads the index once for each word. */
const MAX_WORDS = 64;
/** For a prefix, it reads the entries of every word that starts so. */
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
  /** A page's name, or else a name as a task gives it. */
  owner?: string;
  isInferred?: boolean;
  folderId?: number;
  noteId?: string;
  /** Text that a heading above it must contain. */
  heading?: string;
}

export interface WikiPageCount {
  page: Page;
  count: number;
  latest: WikiPassage;
  /** How many pages there are in all. */
  total: number;
}

/** Calls `answer` with the chosen passages, once the wiki is whole. */
export function findPassages<Value>(
  wiki: Wiki,
  choice: PassageChoice,
  answer: (found: Found) => Maybe<Value>,
): Maybe<Value> {
  checkText(choice);
  return wiki.whole(() => after(filterOf(wiki, choice), (filter) => answer(new Found(wiki, filter))));
}

/** Checks what needs no lookup, so that a bad argument starts no sync. */
function checkText({ text }: PassageChoice): void {
  const terms = termsOf(text ?? "");
  const words = text === undefined ? 1 : terms.reduce((sum, term) => sum + Math.max(1, term.words.length), 0);
  if (terms.filter((term) => term.isPrefix).length > MAX_PREFIXES)
    throw badInput("text", `must hold at most ${MAX_PREFIXES} words that end in *.`);
  if (words === 0) throw badInput("text", "must hold a word to search for.");
  if (words > MAX_WORDS) throw badInput("text", `must hold at most ${MAX_WORDS} words, not ${words}.`);
}

function filterOf(wiki: Wiki, { text, about, speaker, owner, folderId, ...rest }: PassageChoice): Maybe<PassageFilter> {
  const named = all([
    settled(() => guidsOf(wiki, about)),
    settled(() => (speaker === undefined ? undefined : speakerCalled(wiki, speaker))),
    settled(() => (owner === undefined ? undefined : personCalled(wiki, owner))),
    settled(() => filterOfFolder(wiki, folderId)),
  ] as const);
  return wiki.after(named, ([pages, person, holder, place]) => ({
    ...rest,
    terms: text === undefined ? undefined : termsOf(text),
    about: pages,
    ...person,
    owner: holder,
    ...place,
    noteId: rest.noteId && currentNoteId(wiki, rest.noteId),
    // Within one note nothing can count twice.
    origin: rest.noteId === undefined || hidesNoteDetails(wiki) ? originOf(wiki) : undefined,
  }));
}

/** A speaker on Tiro may have no page, or share a name with several. */
function speakerCalled(wiki: Wiki, name: string): Maybe<Pick<PassageFilter, "speaker" | "speakerNames">> {
  const isPageless = !onlyPageCalled(wiki, name) && !hidesNoteDetails(wiki);
  const speakerNames = isPageless
    ? wiki.mirror.search.speakerNames().filter((own) => foldName(own) === foldName(name))
    : [];
  return speakerNames.length > 0 ? { speakerNames } : after(pageByName(wiki, name), ({ guid }) => ({ speaker: guid }));
}

/** A passage's id is made from its note's. So one from before a Tiro note was tied, or untied, is looked for too. */
function ordinalOf({ mirror, workspace }: Wiki, noteId: string, guid: string): number | undefined {
  const ordinal = mirror.passages.ordinalOf(noteId, guid);
  if (ordinal !== undefined) return ordinal;
  const { guid: noteGuid, formerId } = mirror.listedNotes.shownAs(noteId) ?? {};
  if (!noteGuid) return undefined;
  const passages = mirror.passages.ofNote(noteId);
  const indexUnder = (id: string): number => lineGuids(workspace.guid, id, passages).indexOf(guid);
  return passages[Math.max(indexUnder(noteGuid), indexUnder(formerId ?? noteGuid))]?.ordinal;
}

/** The key after which a note's passages start a few before the one with that guid, which `first` and `maxChars` still reach. */
export function keyAround(
  wiki: Wiki,
  filter: PassageFilter,
  guid: string,
  first: number,
  maxChars = Infinity,
): Key | undefined {
  const { search } = wiki.mirror;
  const ordinal = ordinalOf(wiki, filter.noteId ?? "", guid);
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

/** Where a passage's longer text may not be served, it says no more than its mention does. */
export function passageOf({ wiki, mention }: WikiMention): Maybe<WikiPassage | null> {
  const { mirror } = wiki;
  const stored = (): Passage[] =>
    mirror
      .recall(`passage ${mention.passage}`, () => mirror.passages.get([mention.passage]))
      .filter(({ noteId }) => noteId === mention.noteId);
  const isHidden = (passage: Passage): boolean => passage.isFromNote && hidesNoteDetails(wiki);
  // The mention has been confirmed, and so has a passage with the same text.
  const saysMore = (passage: Passage): boolean => passage.text !== mention.text && !isHidden(passage);
  const listing =
    stored()[0]?.isFromNote || stored()[0]?.speakerName ? wiki.reader.ensure({ kind: "noteDetails" }) : undefined;
  return wiki.after(listing, () =>
    after(
      confirmed(wiki, stored, (passages) => passages.filter(saysMore)),
      ({ value: [passage], unconfirmed }) => {
        if (!passage) return null;
        const text = isHidden(passage) || unconfirmed.has(passage.id) ? mention.text : passage.text;
        return { wiki, passage: { ...passage, text }, sought: { filter: {}, page: mention.page } };
      },
    ),
  );
}

/** Their `latest` passages have not been confirmed. */
export function countPages(
  wiki: Wiki,
  filter: PassageFilter,
  role: PageRole,
  subtype: string | undefined,
  limit: number,
): WikiPageCount[] {
  const { search, passages } = wiki.mirror;
  const counts = search.pages(filter, role, subtype, Math.max(limit, SHARED_LIMIT)).slice(0, limit);
  // Read now, since a sync may remove a passage before its field is resolved.
  const latest = new Map(passages.get(counts.map((count) => count.latest)).map((passage) => [passage.id, passage]));
  return counts.flatMap(({ page, count, total, latest: id }) => {
    const passage = latest.get(id);
    return passage ? { total, page: wiki.page(page), count, latest: { wiki, passage, sought: { filter, page } } } : [];
  });
}

/** All of a Tiro note's passages have its date, which keeps Tiro's spelling. */
export function dateOf({ wiki, passage: { noteId, time } }: WikiPassage): string | null | undefined {
  if (wiki.reader.traits.datesByNote) return noteOf({ wiki, noteId })?.date;
  return time === null ? null : new Date(time).toISOString();
}

export function dayOfPassage(one: WikiPassage): string | null {
  const { wiki, passage } = one;
  const date = dateOf(one);
  return dayOf({ time: date ? parseTime(date) : null, day: passage.day }, wiki.mirror.zone);
}

/** Those of some passages that may be served. `read` gives them as the mirror has them now. */
export function served(wiki: Wiki, read: () => Passage[]): Maybe<WikiPassage[]> {
  const visible = (): Passage[] => read().filter(({ isFromNote }) => !isFromNote || !hidesNoteDetails(wiki));
  return after(
    confirmed(wiki, visible, (passages) => passages),
    ({ value, unconfirmed }) => value.filter(({ id }) => !unconfirmed.has(id)).map((passage) => ({ wiki, passage })),
  );
}

/** The later passage that ticks a task off. */
export function closerOf({ wiki, passage }: WikiPassage): Maybe<WikiPassage | undefined> {
  const { passages } = wiki.mirror;
  if (!passage.outcome?.closedBy) return undefined;
  const read = (): Passage[] =>
    passages.get(passages.get([passage.id]).flatMap(({ outcome }) => outcome?.closedBy ?? []));
  return after(served(wiki, read), ([closer]) => closer);
}

/** On Tiro, who spoke is among a note's details. */
export function speakerOf({ wiki, passage }: WikiPassage): { page: Page | null; name: string | null } {
  const { speaker, speakerName } = hidesNoteDetails(wiki) ? { speaker: null, speakerName: null } : passage;
  const page = speaker === null ? null : wiki.page(speaker);
  return { page, name: speakerName ?? (page && wiki.mirror.pages.get(page.guid)?.row?.name) ?? null };
}

/** A task that someone takes on in speech is theirs, so on Tiro its owners are hidden when speakers are. */
export function ownersOf({ wiki, passage }: WikiPassage): string[] {
  return hidesNoteDetails(wiki) ? [] : (passage.outcome?.owners ?? []);
}
