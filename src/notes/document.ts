// What every kind of file becomes. A reader in `formats/` makes a Document and knows nothing of meetings. An annotator
// in `annotate/` reads one, and knows nothing of files. Nothing changes a Document once it is made.

export interface Document {
  /** What the file states about itself, such as its front matter. */
  readonly properties: readonly Property[];
  /** Its text, in order. */
  readonly blocks: readonly Block[];
  /** The line on which the text begins, after any front matter. 1 where the file has no lines. */
  readonly firstLine: number;
}

export interface Property {
  /** As it was written. */
  readonly name: string;
  /** The name in snake case: `Works At` is `works_at`. */
  readonly key: string;
  /** `typed` keeps what only looks like markup, as a title or an address needs. */
  readonly values: readonly (Text & { readonly typed: string })[];
  /** The values as names of things, such as tags or aliases. A link gives its target. */
  readonly terms: readonly string[];
  /** Whether the file itself sets the values apart. If not, one value may hold several things. */
  readonly isList: boolean;
  /** Whether it describes one list item rather than the note. */
  readonly isOfItem: boolean;
  /** In the file, from 1. */
  readonly line: number | null;
}

/** Plain text, with single spaces between words, and what the file marked in it, outer marks first. */
export interface Text {
  readonly text: string;
  readonly marks: readonly Mark[];
  /** The offset of each line break that it was written with. People put one name or one turn on each line. */
  readonly breaks: readonly number[];
}

/** The characters of a text from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** It may take in the space before its first word. */
export type Mark = Span & Style;

/** Code is any literal text, such as an escaped `#`. */
export type Style = { readonly kind: "bold" | "struck" | "code" } | Link;

export interface Link {
  readonly kind: "link";
  /** A wikilink names a note, a Markdown link gives a file's path, and a URL leads out of the folder. */
  readonly form: "wikilink" | "markdown" | "url";
  /** Without its `#heading`, unless it is a URL. Empty where it leads to no other file. */
  readonly target: string;
  /** Whether its text is the address itself, as in `Ann <ann@example.com>`. */
  readonly isAddress?: boolean;
  /** For a wikilink, the file that a `[target]: file.md` line in the same note gives, as Foam writes them. */
  readonly definedAs?: string;
  /** The key of the field that it stands in, as in `[owner:: [[Ann]]]`. */
  readonly field?: string;
}

export interface Block extends Text {
  /** An item is the text that opens a list item. A cue is one line of a caption. Code keeps no text. */
  readonly role: "heading" | "paragraph" | "item" | "row" | "cue" | "code";
  /** 1 to 6 for a heading, and otherwise 0. */
  readonly level: number;
  /** How many list items it lies in, its own included. */
  readonly listDepth: number;
  /** How many of those the text before it lies in too. */
  readonly sharedDepth: number;
  /** The index of the nearest heading or list item that contains it. */
  readonly parent: number | undefined;
  /** Where it starts in the file, from 1. Null where the file has no lines. */
  readonly line: number | null;
  /** The page of a PDF on which it starts, from 1. */
  readonly pdfPage?: number;
  /** How the outermost list is marked, if it lies in one. */
  readonly list?: "bullets" | "numbers";
  /** What an item of a numbered list is marked with, such as `3.`. It is not in its text. */
  readonly number?: string;
  /** The lines of a block of code, which are only for showing it. */
  readonly code?: string;
  /** The task's box that it opens with, which is not in its text. */
  readonly box?: "empty" | "started" | "ticked" | "cancelled";
  /** Whether it lies in a quotation. A callout is none. */
  readonly isQuoted?: boolean;
  /** The id by which other notes quote it. */
  readonly id?: string;
  /** A row's text has a bar between its cells. `bars` are the offsets of those, and of no other bar. */
  readonly row?: { readonly isHeader: boolean; readonly bars: readonly number[] };
  /** `voice` is the name that the file gives for who speaks. */
  readonly cue?: { readonly isFirstLine: boolean; readonly voice: string | undefined };
  /** For code that may be a table fenced to keep it straight, or lines indented by mistake: those rows or lines. */
  readonly asText?: readonly Block[];
}

/** One thing that a rule has found, in a whole note or in a span of one block. */
export interface Annotation {
  /** The name of the rule that made it. */
  readonly rule: string;
}
