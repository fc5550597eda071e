import { guidOf } from "../ids.ts";
import type { Note } from "../parse/note.ts";
import { withoutExtension } from "../parse/paths.ts";
import { fold } from "../text.ts";
import type { Page } from "./model.ts";

/** A page for each note that is not an event. */
export function writtenPages(notes: Note[]): Map<Note, Page> {
  const written = notes.filter((note) => !note.isEvent);
  const claims = new Map<string, number>();
  for (const { name, heading = name } of written) {
    for (const key of new Set([fold(name), fold(heading)])) claims.set(key, (claims.get(key) ?? 0) + 1);
  }
  return new Map(
    written.map((note) => {
      const name = note.heading && claims.get(fold(note.heading)) === 1 ? note.heading : note.name;
      return [note, emptyPage(guidOf("page", withoutExtension(note.path)), name, note)];
    }),
  );
}

export function unwrittenPage(name: string): Page {
  return emptyPage(guidOf("page", "", fold(name)), name, undefined);
}

function emptyPage(guid: string, name: string, note: Note | undefined): Page {
  return {
    guid,
    name,
    note,
    kind: note?.kind,
    links: [],
    mentions: [],
    createdAt: 0,
    updatedAt: 0,
    editedAt: undefined,
  };
}
