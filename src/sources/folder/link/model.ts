import type { Kind } from "../parse/kinds.ts";
import type { Note } from "../parse/note.ts";
import type { Namings } from "./namings.ts";

export interface Page {
  guid: string;
  name: string;
  /** Undefined for a page that is linked to or took part in an event, but that nobody has written. */
  note: Note | undefined;
  /** Undefined where nothing says. */
  kind: Kind | undefined;
  /** In both directions. */
  links: Link[];
  /** Newest first. */
  mentions: Mention[];
  createdAt: number;
  updatedAt: number;
  /** When a rebuild last found it changed. */
  editedAt: number | undefined;
}

export interface Link {
  source: Page;
  target: Page;
  type: string;
  isDirectional: boolean;
}

export interface Mention {
  note: Note;
  kind: "EXPLICIT" | "IMPLICIT";
  /** The whole paragraph, and the offset of the name in it. */
  text: string;
  at: number;
  /** How many mentions of the same page come before it in its note. */
  ordinal: number;
}

export interface Folder {
  id: number;
  path: string;
  parentId: number | undefined;
}

/** A whole folder as a wiki. Nothing in it changes once it is built. */
export interface Wiki {
  /** By name. */
  pages: Page[];
  pagesByGuid: Map<string, Page>;
  folders: Folder[];
  /** Kept for the next build. */
  namings: Namings;
  counts: { notes: number; pages: number; links: number; mentions: number };
}
