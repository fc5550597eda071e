import type { Note as NoteRow } from "../../mirror/model.ts";
import type { StoredPassage } from "../../mirror/passages.ts";
import { noteIdOf } from "../ids.ts";
import type { Note } from "../note.ts";
import type { Cast } from "./cast.ts";

/** With `shown`, it holds nothing that those passages do not show, but for the title and the date. */
export function noteRowOf(note: Note, cast: Cast, shown: StoredPassage[] | undefined): NoteRow {
  const { path, isEvent, statedDate, properties } = note;
  const shownText = new Set(shown?.filter(({ kind }) => kind === "PROPERTY").map(({ text }) => text));
  return {
    noteId: noteIdOf(path),
    title: note.heading ?? note.name,
    path,
    url: (!shown && note.url) || null,
    date: statedDate === undefined ? null : new Date(statedDate).toISOString(),
    isEvent,
    page: isEvent ? null : note.pageGuid,
    participants: Array.from(cast.attendees, ({ name, guid }) => ({ name, page: guid })),
    tags: shown ? [] : note.tags,
    properties: shown
      ? properties.filter(({ name, values }) => shownText.has(`${name}: ${values.join(", ")}`))
      : properties,
  };
}
