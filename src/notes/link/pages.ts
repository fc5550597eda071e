import { fold } from "../../primitives/text.ts";
import { guidOf } from "../ids.ts";
import { isPage } from "../paths.ts";
import type { NoteFacts } from "./facts.ts";
import type { Page } from "./model.ts";

/** A page for each Markdown note that is not an event. */
export function writtenPages(notes: NoteFacts[]): Map<NoteFacts, Page> {
  const written = notes.filter(isPage);
  const claims = new Map<string, number>();
  for (const { name, heading = name } of written) claims.set(fold(heading), (claims.get(fold(heading)) ?? 0) + 1);
  const isShared = (name: string): boolean => claims.get(fold(name)) !== 1;
  // A page that loses its heading goes by its file name, which no other heading may then take.
  const fallbacks = new Set(written.flatMap(({ name, heading }) => (heading && isShared(heading) ? fold(name) : [])));
  return new Map(
    written.map((note) => {
      const { heading } = note;
      const name = heading && !isShared(heading) && !fallbacks.has(fold(heading)) ? heading : note.name;
      return [note, emptyPage(note.pageGuid, name, note)];
    }),
  );
}

export function unwrittenGuid(name: string): string {
  return guidOf("page", "", fold(name));
}

export function unwrittenPage(name: string, guid = unwrittenGuid(name)): Page {
  return emptyPage(guid, name, undefined);
}

function emptyPage(guid: string, name: string, note: NoteFacts | undefined): Page {
  return {
    guid,
    name,
    note,
    kind: note?.kind,
    isTopic: false,
    isOnAgendas: false,
    identity: undefined,
    spellings: [],
    maybeSameAs: [],
    links: [],
  };
}
