import type { Block, Style } from "../document.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { TextBuilder } from "../text.ts";
import { type OpenBlock, openBlock } from "./outline.ts";
import { markerOf } from "./typed-lists.ts";

/** Writes what lies inside an element. */
type Inside = () => void;

/** Turns nested elements into a flat list of blocks. Text gathers until an element ends its block. */
export class HtmlWriter {
  readonly #blocks: OpenBlock[] = [];
  #text = new TextBuilder();
  /** The marks that are open. One may span several blocks. */
  readonly #styles: Style[] = [];
  /** The list items that are open, outermost first. */
  readonly #lists: Block["list"][] = [];
  #sharedDepth = 0;
  #box: Block["box"];
  #number: Block["number"];
  /** Line breaks that no text has followed yet. Two in a row end a paragraph. */
  #breaks = 0;
  /** Set in a heading, a row or a definition's term, which stay one block whatever they hold. */
  #isOneBlock = false;
  #isPreformatted = false;
  #hasTerm = false;

  finish(): OpenBlock[] {
    this.#end();
    return this.#blocks;
  }

  write(text: string): void {
    for (const [index, line] of (this.#isPreformatted ? text.split("\n") : [text]).entries()) {
      if (index > 0) this.breakLine();
      const words = line.replace(/\s+/g, " ");
      if (words.trim()) this.#settleBreaks();
      this.#text.write(words);
    }
  }

  breakLine(): void {
    if (this.#isOneBlock) this.#text.write(" ");
    else this.#breaks++;
  }

  marked(style: Style, inside: Inside): void {
    this.#settleBreaks();
    // Old pages leave hundreds of <b> open, and one mark says it all.
    if (this.#styles.some(({ kind }) => kind === style.kind)) inside();
    else {
      this.#styles.push(style);
      this.#text.open(style);
      inside();
      this.#text.close();
      this.#styles.pop();
    }
  }

  tick(box: Block["box"]): void {
    this.#box = box;
  }

  block(inside: Inside): void {
    if (!this.#hasTerm) this.#end();
    inside();
    this.#end();
  }

  heading(level: number, inside: Inside): void {
    this.#asOneBlock(inside, { role: "heading", level });
  }

  item(number: Block["number"], box: Block["box"], inside: Inside): void {
    this.#end();
    this.#lists.push(number ? "numbers" : "bullets");
    [this.#number, this.#box] = [number, box];
    inside();
    this.#end();
    this.#lists.pop();
    this.#number = undefined;
    this.#sharedDepth = Math.min(this.#sharedDepth, this.#lists.length);
  }

  row(isHeader: boolean, cells: Inside[]): void {
    const bars: number[] = [];
    const inside = (): void => {
      for (const [index, cell] of cells.entries()) {
        if (index > 0) {
          this.#text.write(" | ");
          bars.push(this.#text.length - 1);
        }
        cell();
      }
    };
    this.#asOneBlock(inside, { role: "row", row: { isHeader, bars } });
  }

  /** Without `inside`, it is code, and no text. */
  preformatted(inside: Inside | undefined): void {
    const was = this.#isPreformatted;
    this.#isPreformatted = true;
    this.block(() => inside?.());
    this.#isPreformatted = was;
  }

  /** A term and its first definition make one paragraph, as in "Present: Ann, Bo". */
  term(inside: Inside): void {
    this.#end();
    inside();
    this.#hasTerm = this.#text.length > 0;
  }

  definition(inside: Inside): void {
    if (this.#hasTerm) this.#text.write(/[:：]$/.test(this.#text.build().text) ? " " : ": ");
    this.block(inside);
  }

  #asOneBlock(inside: Inside, form: Partial<Block>): void {
    const was = this.#isOneBlock;
    this.#end();
    this.#isOneBlock = true;
    inside();
    this.#isOneBlock = was;
    this.#end(form);
  }

  #settleBreaks(): void {
    if (this.#breaks > 1) this.#end();
    else if (this.#breaks > 0 && this.#text.length > 0) this.#text.breakLine();
    this.#breaks = 0;
  }

  #end(form?: Partial<Block>): void {
    this.#text.write(" ");
    if (this.#isOneBlock) return;
    [this.#breaks, this.#hasTerm] = [0, false];
    if (this.#text.length === 0) return;
    for (const _ of this.#styles) this.#text.close();
    const text = this.#text.build();
    this.#text = new TextBuilder();
    for (const style of this.#styles) this.#text.open(style);
    if (/^[| ]*$/.test(text.text)) return;

    const [listDepth, sharedDepth] = [this.#lists.length, this.#sharedDepth];
    const block = openBlock(listDepth > sharedDepth ? "item" : "paragraph", text, null);
    Object.assign(block, { listDepth, sharedDepth, list: this.#lists[0], number: this.#number, box: this.#box }, form);
    this.#blocks.push(withTypedBullet(block));
    checkLimit(this.#blocks.length, LIMITS.lines, "paragraphs");
    [this.#sharedDepth, this.#number, this.#box] = [listDepth, undefined, undefined];
  }
}

/** People type bullets and boxes where they could have made a list. A typed number is as often a heading's. */
function withTypedBullet(block: OpenBlock): OpenBlock {
  const marker = block.role === "paragraph" && block.listDepth === 0 ? markerOf(block.text) : undefined;
  if (marker?.list !== "bullets") return block;
  const moved = (at: number): number => Math.max(0, at - marker.length);
  return Object.assign(block, {
    ...{ role: "item", listDepth: 1, list: marker.list, box: marker.box ?? block.box },
    text: block.text.slice(marker.length),
    marks: block.marks.map((mark) => ({ ...mark, start: moved(mark.start), end: moved(mark.end) })),
    breaks: block.breaks.map(moved),
  });
}
