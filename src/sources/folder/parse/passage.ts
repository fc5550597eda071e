/** A link as it was written. */
export interface Reference {
  /** Without its `#heading`. */
  target: string;
  form: "wikilink" | "markdown" | "participant";
  /** Its offset in the passage's text. */
  at: number;
  /** For a wikilink, the file that a `[target]: file.md` line in the same note gives, as Foam writes them. */
  definedAs: string | undefined;
}

/** Plain text and the links in it. */
export interface Passage {
  text: string;
  /** `text` at the same offsets, with `MASK` over code and links to notes. Names are looked for here. */
  prose: string;
  references: Reference[];
}

export const MASK = "\0";

/** Gathers a passage piece by piece, with single spaces between words and none at either end. */
export class PassageBuilder {
  readonly #text: string[] = [];
  readonly #prose: string[] = [];
  readonly #references: Reference[] = [];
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

  /** Notes a link whose text is written next. */
  refer(target: string, form: Reference["form"], definedAs?: string): void {
    this.#references.push({ target, form, at: this.#length, definedAs });
  }

  append({ text, prose, references }: Passage): void {
    if (text) this.#paySpace();
    for (const reference of references) this.#references.push({ ...reference, at: this.#length + reference.at });
    this.#push(text, prose);
    this.#hasMask ||= prose !== text;
  }

  build(): Passage {
    const text = this.#text.join("");
    return { text, prose: this.#hasMask ? this.#prose.join("") : text, references: this.#references };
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
