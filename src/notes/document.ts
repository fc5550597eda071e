// What every kind of file becomes. A reader in `formats/` makes a Document and knows nothing of meetings. An annotator
// in `annotate/` reads one, and knows nothing of files. Nothing changes a Document once it is made.

export interface Document {
  /** What the file states about itself, such as its front matter. */
  readonly properties: readonly Property[];
  /** Its text, in order. */
  readonly blocks: readonly Block[];
}

export interface Property {
  /** As it was written. */
  readonly name: string;
  readonly values: readonly Text[];
  /** In the file, from 1. */
  readonly line: number | null;
}

/** Plain text, with single spaces between words, and what the file marked in it. */
export interface Text {
  readonly text: string;
  readonly marks: readonly Mark[];
}

/** The characters of a text from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type Mark = Span & ({ kind: "bold" | "struck" | "code" } | { kind: "link"; target: string });

/** A heading, paragraph, list item or table row. */
export interface Block extends Text {
  readonly role: "heading" | "paragraph" | "item" | "row";
  /** 1 to 6 for a heading, and otherwise 0. */
  readonly level: number;
  /** How many list items it lies in, its own included. */
  readonly listDepth: number;
  /** The index of the nearest heading or list item that contains it. */
  readonly parent: number | undefined;
  /** The offset of each line break that it was written with. People put one name or one turn on each line. */
  readonly breaks: readonly number[];
  /** Where it starts in the file, from 1. Null where the file has no lines. */
  readonly line: number | null;
}

/** One thing that a rule has found, in a whole note or in a span of one block. */
export interface Annotation {
  /** The rule's name, by which `doctor` explains a result. */
  readonly rule: string;
}
