import type { Note } from "../parse/note.ts";
import type { Reference } from "../parse/passage.ts";

export interface LinkFact extends Omit<Reference, "at"> {
  /** For a link in a property, the type of the link that it gives. */
  linkType?: string;
}

/** What other notes and the pages need to know of a note. It is stored as JSON, so that a launch need not parse again. */
export interface NoteFacts
  extends Pick<Note, "path" | "pageGuid" | "isEvent" | "name" | "heading" | "aliases" | "kind">,
    Pick<Note, "digest" | "description" | "date" | "updated"> {
  /** Each different link once, in the note's order. */
  references: LinkFact[];
}

export function factsOf(note: Note): NoteFacts {
  const { path, pageGuid, isEvent, name, heading, aliases, kind, digest, description, date, updated } = note;
  const references = new Map<string, LinkFact>();
  for (const { references: inPassage, linkType } of note.paragraphs) {
    for (const { target, form, definedAs } of inPassage) {
      references.set(`${form} ${linkType} ${definedAs}\n${target}`, { target, form, definedAs, linkType });
    }
  }
  return {
    path,
    pageGuid,
    isEvent,
    name,
    heading,
    aliases,
    kind,
    digest,
    description,
    date,
    updated,
    references: [...references.values()],
  };
}

/** Whether two states of a note give the same pages and links. Most edits do. */
export function linksAlike(a: NoteFacts | undefined, b: NoteFacts | undefined): boolean {
  // As JSON, facts that were stored equal those that were just parsed.
  const linking = (facts: NoteFacts | undefined): string | undefined =>
    facts &&
    JSON.stringify({ ...facts, digest: undefined, description: undefined, date: undefined, updated: undefined });
  return linking(a) === linking(b);
}
