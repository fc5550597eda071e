import { MASK, type Reference } from "../paragraph.ts";

export type { Reference };

/** Plain text and the links in it. */
export interface Passage {
  text: string;
  /** `text` at the same offsets, with `MASK` over code and links to notes. Names are looked for here. */
  prose: string;
  references: Reference[];
  /** The offset of each line break that it was written with, if any. */
  breaks?: number[];
}

/** Gathers a passage piece by piece, with single spaces between words and none at either end. */
export class PassageBuilder {
  readonly #text: string[] = [];
  readonly #prose: string[] = [];
  readonly #references: Reference[] = [];
  #breaks: number[] | undefined;
  #length = 0;
  #hasMask = false;
  #owesSpace = false;

  write(piece: string, isMasked = false): void {
    const words = piece.trim();
    if (/^\s/.test(piece)) this.#owesSpace = true;
    if (!words) return;
    this.#paySpace();
    this.#push(words, isMasked ? MASK.repeat(words.length) : words);
    this.#hasMask ||= isMasked;
    this.#owesSpace = !piece.endsWith(words);
  }

  /** How many lines have ended so far. */
  get lines(): number {
    return this.#breaks?.length ?? 0;
  }

  get isAtWordStart(): boolean {
    return this.#owesSpace || this.#length === 0;
  }

  breakLine(): void {
    this.#breaks ??= [];
    this.#breaks.push(this.#length);
    this.#owesSpace = true;
  }

  /** Notes a link whose text is written next. */
  refer(target: string, form: Reference["form"], definedAs?: string): void {
    this.#references.push({ target, form, at: this.#length, definedAs });
  }

  append({ text, prose, references, breaks }: Passage): void {
    if (text) this.#paySpace();
    if (breaks) this.#breaks ??= [];
    for (const at of breaks ?? []) this.#breaks?.push(this.#length + at);
    for (const reference of references) this.#references.push({ ...reference, at: this.#length + reference.at });
    this.#push(text, prose);
    this.#hasMask ||= prose !== text;
  }

  build(): Passage {
    const text = this.#text.join("");
    return {
      text,
      prose: this.#hasMask ? this.#prose.join("") : text,
      references: this.#references,
      breaks: this.#breaks,
    };
  }

  #paySpace(): void {
    if (this.#owesSpace && this.#length > 0) this.#push(" ", " ");
    this.#owesSpace = false;
  }

  #push(text: string, prose: string): void {
    this.#text.push(text);
    this.#prose.push(prose);
    this.#length += text.length;
  }
}
