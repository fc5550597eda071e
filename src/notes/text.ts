// Making and reading a Document's `Text`.
import type { Block, Link, Mark, Style, Text } from "./document.ts";
import { MASK, type Reference } from "./paragraph.ts";

export const NONE: readonly never[] = [];

export function plainText(text: string): Text {
  return { text, marks: NONE, breaks: NONE };
}

/** A block that lies in no list and under no heading. */
export function plainBlock(role: Block["role"], text: string, line: number | null): Block {
  return { text, marks: NONE, breaks: NONE, role, level: 0, listDepth: 0, sharedDepth: 0, parent: undefined, line };
}

/** A property's name in snake case. */
export function keyOf(name: string): string {
  if (/^[a-z]+$/.test(name)) return name;
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("_") ?? name.trim();
}

/** Whether the mark is a link to another file or note. */
export function isReference(mark: Mark): mark is Mark & Link & { form: "wikilink" | "markdown" } {
  return mark.kind === "link" && mark.form !== "url" && mark.target !== "";
}

export function referencesIn({ marks }: Text): Reference[] {
  return marks
    .filter(isReference)
    .map(({ target, form, start, definedAs, field }) => ({ target, form, at: start, definedAs, linkType: field }));
}

/** The offset of the first word from `offset` on, where a mark or a line begins. */
export function wordAt(text: string, offset: number): number {
  return text[offset] === " " ? offset + 1 : offset;
}

/** The text at the same offsets, with `MASK` over code and over links that stay in the folder. */
export function proseOf({ text, marks }: Text): string {
  let prose = "";
  for (const mark of marks) {
    if (mark.kind === "link" ? mark.form === "url" : mark.kind !== "code") continue;
    const start = Math.max(prose.length, wordAt(text, mark.start));
    if (start < mark.end) prose += text.slice(prose.length, start) + MASK.repeat(mark.end - start);
  }
  return prose + text.slice(prose.length);
}

/** Gathers a text piece by piece, with single spaces between words and none at either end. */
export class TextBuilder {
  readonly #pieces: string[] = [];
  readonly #marks: (Mark & { end: number })[] = [];
  readonly #open: { end: number }[] = [];
  readonly #breaks: number[] = [];
  #length = 0;
  #owesSpace = false;

  /** Where a mark that is opened now would start. */
  get length(): number {
    return this.#length;
  }

  /** How many lines have ended so far. */
  get lines(): number {
    return this.#breaks.length;
  }

  get isAtWordStart(): boolean {
    return this.#owesSpace || this.#length === 0;
  }

  write(piece: string, mark?: Style): void {
    if (mark) this.open(mark);
    const words = piece.trim();
    if (/^\s/.test(piece)) this.#owesSpace = true;
    if (words) {
      this.#push(words);
      this.#owesSpace = !piece.endsWith(words);
    }
    if (mark) this.close();
  }

  /** Marks what is written from here to the matching `close`. */
  open(mark: Style): void {
    const opened = markAt(mark, this.#length, this.#length);
    this.#marks.push(opened);
    this.#open.push(opened);
  }

  close(): void {
    const mark = this.#open.pop();
    if (mark) mark.end = this.#length;
  }

  breakLine(): void {
    this.#breaks.push(this.#length);
    this.#owesSpace = true;
  }

  append({ text, marks, breaks }: Text): void {
    if (text) this.#push(text);
    const shift = this.#length - text.length;
    for (const at of breaks) this.#breaks.push(shift + at);
    for (const mark of marks) this.#marks.push(markAt(mark, shift + mark.start, shift + mark.end));
  }

  build(): Text {
    // An array that grew has room to spare, which a long note cannot afford for each block.
    const fitted = <Item>(items: Item[]): readonly Item[] => (items.length > 0 ? items.slice() : NONE);
    return { text: this.#pieces.join(""), marks: fitted(this.#marks), breaks: fitted(this.#breaks) };
  }

  #push(words: string): void {
    const piece = this.#owesSpace && this.#length > 0 ? ` ${words}` : words;
    this.#pieces.push(piece);
    this.#length += piece.length;
    this.#owesSpace = false;
  }
}

/** Field by field, since a spread takes several times as long, and a note may have a million marks. */
function markAt(style: Style, start: number, end: number): Mark & { end: number } {
  if (style.kind !== "link") return { kind: style.kind, start, end };
  const { kind, form, target, isAddress, definedAs, field } = style;
  return { kind, start, end, form, target, isAddress, definedAs, field };
}
