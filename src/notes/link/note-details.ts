// What is stored of a note besides its passages. `shown` is given where whole notes are off: it is the passages that
// name a page, and nothing here may then reveal any other.

import type { Note as NoteRow } from "../../mirror/model.ts";
import type { StoredPassage } from "../../mirror/passages.ts";
import { excerpt } from "../../primitives/text.ts";
import { noteIdOf } from "../ids.ts";
import type { Note } from "../note.ts";
import { fileNameOf, isPage } from "../paths.ts";
import type { Cast } from "./cast.ts";

const SENTENCE_END = /[.!?。！？]["'”’」』)]?$/;
const DESCRIPTION_LENGTH = 2000;

export function noteRowOf(note: Note, cast: Cast, shown: StoredPassage[] | undefined): NoteRow {
  const { path, isEvent, statedDate, properties } = note;
  const shownText = new Set(shown?.filter(({ kind }) => kind === "PROPERTY").map(({ text }) => text));
  return {
    noteId: noteIdOf(path),
    title: titleOf(note, shown),
    path,
    url: (!shown && note.url) || null,
    date: statedDate === undefined ? null : new Date(statedDate).toISOString(),
    isEvent,
    page: isPage(note) ? note.pageGuid : null,
    participants: Array.from(cast.attendees, ({ name, guid }) => ({ name, page: guid })),
    tags: shown ? [] : note.tags,
    properties: shown
      ? properties.filter(({ name, values }) => shownText.has(`${name}: ${values.join(", ")}`))
      : properties,
  };
}

/** A page's `title` property is its name, which every caller sees. An event's is not. */
function titleOf({ path, name, heading, isEvent }: Note, shown: StoredPassage[] | undefined): string {
  if (!shown) return heading ?? name;
  if (heading && shown.some(({ text }) => text === heading)) return heading;
  return isEvent ? fileNameOf(path) : name;
}

/** The description of the page that a note is. A `description` property was written to be shown. */
export function pageDescriptionOf(note: Note, shown: StoredPassage[] | undefined): string | null {
  const { rule, text: own = null } = note.description ?? {};
  if (!shown || rule === "description property") return own;
  const isSentence = ({ kind, text }: StoredPassage): boolean =>
    kind !== "PROPERTY" && kind !== "HEADING" && SENTENCE_END.test(text.slice(-2));
  const passage = shown.find(({ text }) => text === own) ?? shown.find(isSentence);
  return passage ? excerpt(passage.text, 0, DESCRIPTION_LENGTH) : null;
}
