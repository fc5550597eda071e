import { WikiError } from "../errors.ts";
import type { List } from "../mirror/list.ts";
import type { Note, Participant, Period } from "../mirror/model.ts";
import type { NoteFilter } from "../mirror/notes.ts";
import { badInput } from "../primitives/bad-input.ts";
import { onlyPageCalled, orNothing, pageByName } from "./names.ts";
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

/** What may be shown of a note. Undefined for one that has just gone. */
export function noteOf({ wiki: { mirror, reader }, noteId }: WikiNote): Note | undefined {
  const note = mirror.notes.get(noteId);
  if (!note || !reader.hidesNotes) return note;
  return { ...note, title: null, url: null, participants: [], date: mirror.mentions.firstDateIn(noteId) ?? null };
}

/** A path is only ever compared with those in the mirror. */
export function findNote(wiki: Wiki, by: { noteId: string } | { path: string }): WikiNote {
  const { notes } = wiki.mirror;
  const noteId = "noteId" in by ? by.noteId : notes.idAt(by.path.normalize("NFC").replace(/^\.\//, ""));
  if (noteId !== undefined && notes.get(noteId)) return { wiki, noteId };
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

/** The ids of the chosen notes, newest first. */
export async function listNotes(
  wiki: Wiki,
  { about, participant, folderId, ...rest }: NoteChoice,
): Promise<List<string>> {
  if (participant !== undefined && wiki.reader.hidesNotes) return { read: () => [], count: () => 0 };
  return wiki.mirror.notes.list({
    ...rest,
    about: await guidsOf(wiki, about),
    participant: participant === undefined ? undefined : await participantCalled(wiki, participant),
    under: await pathOfFolder(wiki, folderId),
  });
}

export async function guidsOf(wiki: Wiki, names: string[] = []): Promise<string[]> {
  return [...new Set(await Promise.all(names.map(async (name) => (await pageByName(wiki, name)).guid)))];
}

export function checkFolderId(wiki: Wiki, folderId: number | undefined): void {
  if (folderId === undefined || !wiki.reader.remote) return;
  throw badInput("folderId", "works only in a folder of Markdown. Tiro does not say where a note lies.");
}

/** Nothing lies under an unknown folder, as no path starts with a slash. */
export async function pathOfFolder(wiki: Wiki, folderId: number | undefined): Promise<string | undefined> {
  if (folderId === undefined) return undefined;
  return (await wiki.workspace.folders()).find(({ id }) => id === folderId)?.path ?? "";
}

/** Tiro gives participants by name alone, so a page stands for those of its names that no other page has. */
async function participantCalled(wiki: Wiki, name: string): Promise<NoteFilter["participant"]> {
  const page = await orNothing(() => pageByName(wiki, name));
  if (!page) return { names: [name] };
  const record = wiki.mirror.pages.get(page.guid);
  const names = [record?.row?.name ?? name, ...(record?.aliases ?? [])];
  return { page: page.guid, names: [name, ...names.filter((own) => onlyPageCalled(wiki, own) === page)] };
}
