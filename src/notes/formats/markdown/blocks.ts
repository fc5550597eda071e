import MarkdownIt, { type Token } from "markdown-it";
import type { Block } from "../../document.ts";
import { LIMITS } from "../../limits.ts";
import { NONE } from "../../text.ts";
import { markdown, type NoteEnv } from "./syntax.ts";

/** A block that is still being read. Its `text` is Markdown until `read.ts` has been over it. */
export type Draft = { -readonly [Key in keyof Omit<Block, "line" | "asText">]: Block[Key] } & {
  line: number;
  /** Whether it is a later paragraph of the list item that the text before it belongs to. */
  continuesItem: boolean;
  asText?: Draft[];
};

const LONGEST_HEADING = 120;
const HTML_CODE = /^\s*<(?:pre|script|style|textarea)\b/i;

/** The blocks of `body`, which starts on line `firstLine` of the file. Link definitions are left in `env`. */
export function splitBlocks(body: string, firstLine: number, env: NoteEnv): Draft[] {
  const state = new BlockCollector(body, markdown, env, []);
  state.firstLine = firstLine;
  markdown.block.tokenize(state, 0, state.lineMax);
  state.collect();
  return state.blocks;
}

/**
 * Hands the parser one token over and over, and reads it each time it has been filled in. Tokens are slow to make,
 * and a long note's would fill gigabytes.
 */
class BlockCollector extends MarkdownIt.StateBlock {
  readonly blocks: Draft[] = [];
  firstLine = 1;
  readonly #token = new MarkdownIt.Token("", "", 0);
  #role: Block["role"] = "paragraph";
  #listDepth = 0;
  #sharedDepth = 0;
  #headingLevel = 0;
  #list: Block["list"];
  #number: string | undefined;
  #isUnderlined = false;
  #isInHeader = false;
  #itemHasText = false;
  /** For each open block quote, whether it is a quotation and not a callout. */
  readonly #quotes: boolean[] = [];
  /** Code never makes a note too large. Past the limits on marks, counted in characters, it is only code. */
  #codeLeft: number = LIMITS.marks;

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    this.collect();
    this.level += nesting;
    this.#token.type = type;
    this.#token.tag = tag;
    this.#token.nesting = nesting;
    return this.#token;
  }

  collect(): void {
    const { type, tag, nesting, markup, info, content, map } = this.#token;
    const line = map?.[0] ?? 0;
    switch (type) {
      case "list_item_open":
      case "list_item_close":
        this.#listDepth += nesting;
        this.#sharedDepth = Math.min(this.#sharedDepth, this.#listDepth);
        this.#itemHasText = false;
        this.#number = nesting > 0 && /[.)]/.test(markup) ? info + markup : undefined;
        break;
      case "bullet_list_open":
      case "ordered_list_open":
        if (this.#listDepth === 0) this.#list = tag === "ol" ? "numbers" : "bullets";
        break;
      case "blockquote_open":
        this.#quotes.push(
          !this.getLines(line, line + 1, 0, false)
            .trimStart()
            .startsWith("[!"),
        );
        break;
      case "blockquote_close":
        this.#quotes.pop();
        break;
      case "thead_open":
      case "thead_close":
        this.#isInHeader = nesting > 0;
        break;
      case "heading_open":
        this.#role = "heading";
        this.#isUnderlined = markup === "-";
        this.#headingLevel = Number(tag[1]);
        break;
      case "fence":
      case "code_block":
        this.blocks.push(
          Object.assign(this.#draft("code", "", line), {
            code: content.trimEnd(),
            asText: this.#asText(content, line, type),
          }),
        );
        break;
      case "paragraph_open":
        this.#role = "paragraph";
        break;
      case "tr_open":
        // The whole line rather than its cells, which the parser splits at the bar of `[[Note|text]]`.
        this.#role = "row";
        this.#add("row", withoutOuterBars(this.getLines(line, line + 1, 0, false)), line);
        break;
      case "inline": {
        // A rule right under a paragraph makes it a heading, which its writer hardly meant.
        const isMistake = this.#isUnderlined && (content.length > LONGEST_HEADING || content.includes("\n"));
        if (this.#role !== "row") this.#add(isMistake ? "paragraph" : this.#role, content, line);
        break;
      }
      case "html_block":
        if (!HTML_CODE.test(content)) this.#add("paragraph", content, line);
        break;
    }
  }

  #asText(code: string, line: number, type: string): Draft[] | undefined {
    const isFenced = type === "fence";
    if ((isFenced && !code.startsWith("|")) || code.length > Math.min(this.#codeLeft, LIMITS.marksInParagraph))
      return undefined;
    this.#codeLeft -= code.length;
    if (!isFenced) return [this.#draft("paragraph", code.trim(), line)];
    const rows = code
      .split("\n")
      .map((row, index) => this.#draft("row", withoutOuterBars(row), line + 1 + index, !index));
    return rows.filter(({ text }) => /\p{L}/u.test(text));
  }

  #add(role: Block["role"], source: string, line: number): void {
    this.blocks.push(this.#draft(role, source, line));
    this.#sharedDepth = this.#listDepth;
    this.#number = undefined;
    this.#itemHasText = this.#listDepth > 0 && role === "paragraph";
  }

  #draft(role: Block["role"], text: string, line: number, isHeader = this.#isInHeader): Draft {
    return {
      role: role === "paragraph" && this.#listDepth > this.#sharedDepth ? "item" : role,
      level: role === "heading" ? this.#headingLevel : 0,
      listDepth: this.#listDepth,
      sharedDepth: this.#sharedDepth,
      list: this.#listDepth > 0 ? this.#list : undefined,
      number: this.#number,
      text,
      marks: NONE,
      breaks: NONE,
      parent: undefined,
      line: this.firstLine + line,
      box: undefined,
      isQuoted: this.#quotes.includes(true),
      row: role === "row" ? { isHeader, bars: NONE } : undefined,
      continuesItem: role === "paragraph" && this.#itemHasText,
    };
  }
}

function withoutOuterBars(row: string): string {
  return row.trim().replace(/^\||\|$/g, "");
}
