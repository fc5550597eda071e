import { WikiError } from "../errors.ts";
import type { Provenance } from "../mirror/current.ts";
import { soleOrigin } from "../mirror/current.ts";
import type { LocalList } from "../mirror/list.ts";
import type { FolderFilter, Note, Participant, Period, Person } from "../mirror/model.ts";
import type { NoteFilter } from "../mirror/notes.ts";
import { dayOf } from "../mirror/period.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { parseTime } from "../primitives/time.ts";
import { type Caveat, ofFilter, ofGaps, ofOtherWorkspaces } from "./caveats.ts";
import type { Directory } from "./directory.ts";
import { guidsOf, onlyPageCalled, orNothing, pageByName } from "./names.ts";
import type { Page, Wiki } from "./wiki.ts";

/** A reference to a note of one wiki. */
export interface WikiNote {
  wiki: Wiki;
  noteId: string;
}

/** Pages are named as for `pageByName`. */
export interface NoteChoice extends Period, Pick<NoteFilter, "isEvent" | "tag" | "property"> {
  about?: string[];
  participant?: string;
  folderId?: number;
}

/** Whether all that came from Tiro's note routes must stay hidden, since Tiro has not listed the notes lately. */
export function hidesNoteDetails({ reader }: Wiki): boolean {
  return !reader.has({ kind: "noteDetails" });
}

/** Which of Tiro's text may be seen and counted, where that is not all of it. */
export function originOf(wiki: Wiki): Provenance | undefined {
  return hidesNoteDetails(wiki) ? "mentions" : soleOrigin(wiki.mirror);
}

/** A Tiro note is found by its guid as well as by its number. */
export function currentNoteId(wiki: Wiki, noteId: string): string {
  const { notes, listedNotes } = wiki.mirror;
  return notes.get(noteId) || hidesNoteDetails(wiki) ? noteId : (listedNotes.currentId(noteId) ?? noteId);
}

/** What may be shown of a note. Undefined for one that has just gone. */
export function noteOf({ wiki, noteId }: WikiNote): Note | undefined {
  const { notes, mentions } = wiki.mirror;
  const note = notes.get(noteId);
  if (!note || !hidesNoteDetails(wiki)) return note;
  const date = mentions.firstDateIn(noteId);
  return date === undefined ? undefined : { ...note, title: null, url: null, participants: [], date };
}

/** A path is only ever compared with those in the mirror. */
export function findNote(wiki: Wiki, by: { noteId: string } | { path: string }): WikiNote {
  const { notes } = wiki.mirror;
  const noteId =
    "noteId" in by ? currentNoteId(wiki, by.noteId) : notes.idAt(by.path.normalize("NFC").replace(/^\.\//, ""));
  if (noteId !== undefined && noteOf({ wiki, noteId })) return { wiki, noteId };
  const [what, given] = Object.entries(by)[0] ?? [];
  throw new WikiError(`No note has the ${what} ${JSON.stringify(given)}.`, { code: "NOT_FOUND" });
}

/** The note that a page's file is, if the mirror may hold it. */
export function noteOfPage({ wiki, guid }: Page): WikiNote | null {
  const path = wiki.mirror.pages.get(guid)?.path;
  const noteId = path ? wiki.mirror.notes.idAt(path) : undefined;
  return noteId === undefined ? null : { wiki, noteId };
}

export function pageOfParticipant(wiki: Wiki, { name, page }: Participant): Page | undefined {
  return page === undefined ? onlyPageCalled(wiki, name) : wiki.page(page);
}

/** The notes that pass a filter. */
export interface FoundNotes {
  /** Newest first. */
  ids: LocalList<string>;
  caveats(directory: Directory): Maybe<Caveat[]>;
}

export function findNotes(wiki: Wiki, { about, participant, folderId, ...rest }: NoteChoice): Maybe<FoundNotes> {
  if (participant !== undefined && hidesNoteDetails(wiki)) return notesPassing(wiki, { participant: { names: [] } });
  return wiki.after(guidsOf(wiki, about), (pages) =>
    wiki.after(participant === undefined ? undefined : personCalled(wiki, participant), (person) =>
      wiki.after(filterOfFolder(wiki, folderId), (place) =>
        notesPassing(wiki, { ...rest, about: pages, participant: person, ...place, origin: originOf(wiki) }),
      ),
    ),
  );
}

function notesPassing(wiki: Wiki, filter: NoteFilter): FoundNotes {
  const { notes } = wiki.mirror;
  const [ids, gaps] = [notes.list(filter), wiki.reader.gaps()];
  return {
    ids,
    caveats: (directory) => {
      const own = [...ofGaps(gaps), ...ofFilter(wiki, filter, "Notes", (other) => notes.list(other).count())];
      return ids.count() > 0 ? own : after(ofOtherWorkspaces(wiki, directory), (others) => [...own, ...others]);
    },
  };
}

/** An unknown folder has no notes. */
export function filterOfFolder(wiki: Wiki, folderId: number | undefined): Maybe<FolderFilter> {
  if (folderId === undefined) return {};
  return wiki.after(wiki.workspace.folders(), (folders) => {
    const folder = folders.find(({ id }) => id === folderId);
    return folder ? wiki.answers.notesIn(folder) : { among: [] };
  });
}

/** Tiro gives people by name alone, so a page stands for those of its names that no other page has. */
export function personCalled(wiki: Wiki, name: string): Maybe<Person> {
  return after(
    orNothing(() => pageByName(wiki, name)),
    (page) => {
      if (!page) return { names: [name] };
      const record = wiki.mirror.pages.get(page.guid);
      const names = [record?.row?.name ?? name, ...(record?.aliases ?? [])];
      return { page: page.guid, names: [name, ...names.filter((own) => onlyPageCalled(wiki, own) === page)] };
    },
  );
}

export function dayOfNote(one: WikiNote): string | null {
  const { date, day = null } = noteOf(one) ?? {};
  return dayOf({ time: date ? parseTime(date) : null, day }, one.wiki.mirror.zone);
}
