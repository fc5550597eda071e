import type { Note } from "../note.ts";
import type { Reference, Speaker } from "../paragraph.ts";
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
    Pick<Note, "isTranscript" | "digest" | "date" | "updated"> {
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
 * The facts of all notes stay in memory, and most links are written in many notes, so equal ones share one object. It is
 * made from JSON, since a piece cut from a file's text would keep the whole of that text alive.
 */
export class LinkFacts {
  readonly #byJson = new Map<string, LinkFact>();

  shared(fact: LinkFact): LinkFact {
    const json = JSON.stringify(fact);
    const shared: LinkFact = this.#byJson.get(json) ?? JSON.parse(json);
    this.#byJson.set(json, shared);
    return shared;
  }
}

/**
 * Without `wholeNotes`, a label makes no page and a block is not quoted, since either would show passages that name no
 * page.
 */
export function factsOf(note: Note, wholeNotes: boolean, links: LinkFacts): NoteFacts {
  const { path, pageGuid, isEvent, isTranscript, name, heading, aliases, kind, digest, date, updated } = note;
  const references = new Set<LinkFact>();
  const speakers = new Set<Speaker>();
  for (const paragraph of note.paragraphs) {
    for (const {
      target,
      form,
      definedAs,
      isFromText,
      employee,
      linkType = paragraph.linkType,
    } of paragraph.references) {
      const meeting = form === "participant" ? paragraph.date : undefined;
      references.add(links.shared({ target, form, definedAs, isFromText, employee, linkType, meeting }));
    }
    if (paragraph.speaker) speakers.add(paragraph.speaker);
  }
  const names = [...new Set(Array.from(speakers, (speaker) => speaker.name))];
  if (wholeNotes && ![...references].some(({ form }) => form === "participant")) {
    for (const { name: target, isPerson } of speakers) {
      if (isPerson) references.add(links.shared({ target, form: "speaker", definedAs: undefined, isFromText: true }));
    }
  }
  return {
    path,
    pageGuid,
    isEvent,
    isTranscript,
    name,
    heading,
    aliases,
    kind,
    digest,
    date,
    updated,
    references: [...references],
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

      date: undefined,
      updated: undefined,
      isDated: undefined,
    });
  return linking(a) === linking(b);
}
