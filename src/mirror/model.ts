// What a wiki is made of, whatever its source. Dates are ISO 8601 text, as the source wrote them, and times are epoch
// milliseconds.
import type { When } from "../primitives/time-zone.ts";

/** What a page is called and how often it comes up. Tiro gives this much far more cheaply than a whole row. */
export interface Summary {
  guid: string;
  name: string;
  pageType: string;
  subtype: string | null;
  extractionStatus: string | null;
  mentionCount: number | null;
}

/** All of a page but its three parts: its aliases, its links and its mentions. */
export interface Row extends Summary {
  description: string | null;
  descriptionStatus: string | null;
  regenerationAvailable: boolean | null;
  aliasCount: number | null;
  incomingLinkCount: number | null;
  outgoingLinkCount: number | null;
  createdAt: string | null;
  updatedAt: string | null;
  lastMentionedAt: string | null;
  /** The guids of the people who may be this one under another name. */
  maybeSameAs?: string[];
}

export interface Link {
  guid: string;
  source: string;
  target: string;
  type: string;
  isDirectional: boolean;
  labelEn: string | null;
  labelKo: string | null;
}

export interface Mention {
  guid: string;
  page: string;
  noteId: string;
  /** The `id` of its passage. */
  passage: number;
  kind: string;
  text: string;
  createdAt: string;
  /** The note states `createdAt`. If not, that is a file's time, or the start of a month. */
  isDated: boolean;
  confidence: number | null;
  paragraphId: string | null;
  paragraphUuid: string | null;
  sourceUserId: string | null;
}

export interface Participant {
  name: string;
  /** The guid of their page, where the source says which it is. */
  page?: string;
}

/** For a filter: someone with that page, or with no page of their own and one of those names. */
export interface Person {
  page?: string;
  names: string[];
}

export interface Property {
  name: string;
  values: string[];
}

export interface Note {
  noteId: string;
  title: string | null;
  path: string | null;
  url: string | null;
  date: string | null;
  /** The day, or only the month, as the note wrote it. */
  day?: string | null;
  isEvent: boolean;
  /** The guid of the page that this file is. */
  page: string | null;
  participants: Participant[];
  tags: string[];
  properties: Property[];
}

export type PassageKind = "TEXT" | "HEADING" | "PROPERTY" | "DECISION" | "OPEN_TASK" | "DONE_TASK";

export interface Passage {
  /** Its number in this mirror, which an edit may change. Callers get `guid`. */
  id: number;
  guid: string;
  noteId: string;
  /** Orders the passages of one note. */
  ordinal: number;
  /** Null on Tiro, and 0 in a file that has no lines. */
  line: number | null;
  kind: PassageKind;
  text: string;
  /** How many characters at the start of `text` name the speaker. */
  labelLength: number;
  headings: string[];
  /** How many list items it lies in, its own included. */
  listDepth: number;
  time: number | null;
  /** The day, or only the month, as the note wrote it. */
  day: string | null;
  /** The guid of the speaker's page. */
  speaker: string | null;
  /** Tiro's name for who said it, whether or not a page has that name. */
  speakerName: string | null;
  /** The text came from Tiro's note routes, and not from a mention. */
  isFromNote: boolean;
  outcome?: Outcome;
}

/** What is known of a decision or a task. */
export interface Outcome {
  /** Its kind comes from its wording. */
  isInferred: boolean;
  owners: string[];
  /** The id of the later passage that ticks it off. */
  closedBy: number | null;
}

/** An event, or one dated section of a note. The files that one meeting left share its guid. */
export interface Meeting {
  guid: string;
  noteId: string;
  time: number | null;
  day: string | null;
  /** Of a section. Null where they are the note's. */
  title: string | null;
  participants: Participant[] | null;
}

/** What a passage's plain text leaves out. */
export interface Layout {
  /** That of an item in a numbered list, such as `3.`. */
  number?: string;
  spans?: LayoutSpan[];
  codeAbove?: string[];
  codeBelow?: string[];
}

export interface LayoutSpan {
  kind: "CELL" | "HEADER_CELL" | "CODE" | "LINK";
  start: number;
  end: number;
  url?: string;
}

/** The ways in which a page can have to do with a passage. They are bits, since several may hold at once. */
export const ROLE = {
  /** The passage is one of the page's mentions. */
  named: 1,
  /** It is named there other than in a speaker's label or a list of attendees. */
  discussed: 2,
  /** A heading or list item above the passage names it. */
  above: 4,
  speaker: 8,
  participant: 16,
} as const;

export interface Folder {
  id: number;
  title: string;
  parentId: number | null;
  /** From the root of a folder of Markdown. */
  path?: string;
}

/** The notes of one folder and its subfolders. */
export interface FolderFilter {
  /** The path of a folder of files. */
  under?: string;
  /** The ids of the notes that Tiro lists there. */
  among?: string[];
}

export type PageOrder = "MOST_MENTIONED" | "RECENTLY_UPDATED";

/** From `since` on, and before `until`. */
export interface Period {
  since?: When;
  until?: When;
}

/** How many links end at the page, or undefined where its row does not say. A link to itself ends there twice. */
export function linkEnds(row: Row | undefined): number | undefined {
  if (row?.incomingLinkCount == null || row.outgoingLinkCount == null) return undefined;
  return row.incomingLinkCount + row.outgoingLinkCount;
}

/** `linkEnds`, as `links` have it. */
export function countEnds(links: readonly Link[], guid: string): number {
  return links.reduce((sum, { source, target }) => sum + Number(source === guid) + Number(target === guid), 0);
}

export function otherEnd({ source, target }: Link, guid: string): string {
  return source === guid ? target : source;
}
