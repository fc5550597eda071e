// A note's passages as `link/` takes them: plain text, with the links in it and what the annotators found.
import type { Layout } from "../mirror/model.ts";
import type { Outcome } from "./annotate/outcomes.ts";

export type PassageKind = "TEXT" | "HEADING" | "PROPERTY" | "DECISION" | "OPEN_TASK" | "DONE_TASK";

/** Stands in a paragraph's `prose` for each character in which no name is looked for. */
export const MASK = "\0";

export interface Paragraph {
  text: string;
  /** `text` at the same offsets, with `MASK` over code and links to notes. Empty in a page: only events name things. */
  prose: string;
  references: readonly Reference[];
  /** For a property, the type of the edges that its links give. */
  linkType?: string;
  kind: PassageKind;
  /** Whether it is a top heading that the note opens with. */
  isTitle?: boolean;
  /** In the file, from 1. It is 0 where the file has no lines. */
  line: number;
  /** The page of a PDF on which it starts. */
  pdfPage?: number;
  /** The index of the nearest heading or list item that contains it. */
  parent: number | undefined;
  /** How many list items it lies in, its own included. */
  listDepth: number;
  /** That of the dated heading that it is or lies under. */
  date: number | undefined;
  /** That heading's day or month as it is written. Null where its time is marked as UTC. */
  day?: string | null;
  /** For a decision or a task. */
  outcome?: Outcome;
  /** It says what was decided, in a page that records one decision. */
  isStatement?: boolean;
  speaker?: Speaker;
  /** How many characters at the start of `text` are the label of `speaker`, with its colon and any timestamp. */
  labelLength: number;
  /** The id by which other notes quote it. */
  blockId?: string;
  layout?: Layout;
}

/** A link to a note, or a name on a list of attendees. */
export interface Reference {
  /** Without its `#heading`. */
  target: string;
  form: "wikilink" | "markdown" | "participant" | "organization";
  /** Its offset in the paragraph's text. */
  at: number;
  /** The file that the note gives for this name. */
  definedAs: string | undefined;
  /** The type of the edge that it gives, where it stands in a field such as `[owner:: [[Ann]]]`. */
  linkType?: string;
  /** For a participant, whether it was read from the note's text rather than stated in a property. */
  isFromText?: boolean;
  /** For a participant, the initials and handles that the list gives them. */
  labels?: readonly string[];
  /** For an organization in a table of attendees, the participant who works there. */
  employee?: string;
}

/** Whom a label stands for. */
export interface Speaker {
  /** An attendee's name, or else the label. */
  name: string;
  /** Whether the note shows this to be a person. If not, it is a speaker only if a person's page has that name. */
  isPerson: boolean;
}
