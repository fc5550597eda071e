import type { Note } from "../parse/note.ts";
import type { Speaker } from "../parse/outline.ts";
import type { Reference } from "../parse/passage.ts";
import { blocksOf, quotedBy } from "./block-references.ts";
import { labelKey } from "./label-key.ts";

/** A link, an attendee, or a speaker whom the note shows to be a person. */
export interface LinkFact extends Omit<Reference, "at" | "form"> {
  form: Reference["form"] | "speaker";
  /** For an attendee under a dated heading, that date: one file may hold many meetings. */
  meeting?: number;
}

/** What other notes and the pages need to know of a note. It is stored as JSON, so that a launch need not parse again. */
export interface NoteFacts
  extends Pick<Note, "path" | "pageGuid" | "isEvent" | "name" | "heading" | "aliases" | "kind">,
    Pick<Note, "digest" | "description" | "date" | "updated"> {
  /** Each different link once, in the note's order. */
  references: LinkFact[];
  isDated: boolean;
  /** The `labelKey` of each label that may be a speaker's. */
  labels: number[];
  /** The Logseq blocks that it holds, and the ids of those that it quotes. */
  blocks: [id: string, text: string][];
  quoted: string[];
}

/**
 * Without `wholeNotes`, a label makes no page and a block is not quoted, since either would show passages that name no
 * page.
 */
export function factsOf(note: Note, wholeNotes: boolean): NoteFacts {
  const { path, pageGuid, isEvent, name, heading, aliases, kind, digest, description, date, updated } = note;
  const references = new Map<string, LinkFact>();
  const speakers = new Set<Speaker>();
  for (const paragraph of note.paragraphs) {
    for (const { at: _, linkType = paragraph.linkType, ...reference } of paragraph.references) {
      const { form, definedAs, isFromText, employee, target } = reference;
      const meeting = form === "participant" ? paragraph.date : undefined;
      references.set(`${form} ${linkType} ${isFromText} ${meeting} ${definedAs}\n${employee}\n${target}`, {
        ...reference,
        linkType,
        meeting,
      });
    }
    if (paragraph.speaker) speakers.add(paragraph.speaker);
  }
  const facts = [...references.values()];
  const names = [...new Set(Array.from(speakers, (speaker) => speaker.name))];
  if (wholeNotes && !facts.some(({ form }) => form === "participant")) {
    const people = new Set([...speakers].filter(({ isPerson }) => isPerson).map((speaker) => speaker.name));
    for (const target of people) facts.push({ target, form: "speaker", definedAs: undefined, isFromText: true });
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
    references: facts,
    isDated: note.statedDate !== undefined,
    labels: names.map(labelKey),
    blocks: wholeNotes ? blocksOf(note) : [],
    quoted: wholeNotes ? quotedBy(note) : [],
  };
}

/** Whether two states of a note give the same pages and links. Most edits do. */
export function linksAlike(a: NoteFacts | undefined, b: NoteFacts | undefined): boolean {
  // As JSON, facts that were stored equal those that were just parsed.
  const linking = (facts: NoteFacts | undefined): string | undefined =>
    facts &&
    JSON.stringify({
      ...facts,
      digest: undefined,
      description: undefined,
      date: undefined,
      updated: undefined,
      isDated: undefined,
    });
  return linking(a) === linking(b);
}
