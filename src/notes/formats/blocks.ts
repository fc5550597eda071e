import MarkdownIt, { type Token } from "markdown-it";
import { wordsFor } from "../annotate/words.ts";
import { markdown, type NoteEnv } from "./markdown.ts";

/** A paragraph, heading or table row, before its inline Markdown is read. */
export interface Block {
  /** A title is a level-1 heading that no code comes before. */
  role: "title" | "heading" | "paragraph" | "row";
  source: string;
  /** Counted from 0 at the start of the body. */
  line: number;
  /** How many list items it lies in. */
  depth: number;
  /** How many of those the block before it lies in too. */
  sharedDepth: number;
  /** 1 to 6 for a heading, and otherwise 0. */
  level: number;
  /** How the outermost list is marked, if it lies in one. */
  list: "bullets" | "numbers" | undefined;
  /** Whether it is the first row of a table. */
  isHeader: boolean;
  /** Whether it is a later paragraph of the list item that the block before it belongs to. */
  continuesItem: boolean;
}

const ATTENDEES = new RegExp(`${wordsFor("attendees")}[:：*_ ]*$`, "i");
const ONLY_ATTENDEES = new RegExp(`^[*_]{0,2}${ATTENDEES.source}`, "i");
const LONGEST_HEADING = 120;
const HTML_CODE = /^\s*<(?:pre|script|style|textarea)\b/i;

/** The blocks of `body` that hold text, in order. Link definitions are left in `env`. */
export function splitBlocks(body: string, env: NoteEnv): Block[] {
  const state = new BlockCollector(body, markdown, env, []);
  markdown.block.tokenize(state, 0, state.lineMax);
  state.collect();
  return state.blocks;
}

/**
 * Hands the parser one token over and over, and reads it each time it has been filled in. Tokens are slow to make,
 * and a long note's would fill gigabytes.
 */
class BlockCollector extends MarkdownIt.StateBlock {
  readonly blocks: Block[] = [];
  readonly #token = new MarkdownIt.Token("", "", 0);
  #role: Block["role"] = "paragraph";
  #depth = 0;
  #sharedDepth = 0;
  #headingLevel = 0;
  #list: Block["list"];
  #isUnderlined = false;
  #isInHeader = false;
  #itemHasText = false;
  #isAfterCode = false;

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    this.collect();
    this.level += nesting;
    this.#token.type = type;
    this.#token.tag = tag;
    this.#token.nesting = nesting;
    return this.#token;
  }

  collect(): void {
    const token = this.#token;
    const line = token.map?.[0] ?? 0;
    switch (token.type) {
      case "list_item_open":
      case "list_item_close":
        this.#depth += token.nesting;
        this.#sharedDepth = Math.min(this.#sharedDepth, this.#depth);
        this.#itemHasText = false;
        break;
      case "bullet_list_open":
      case "ordered_list_open":
        if (this.#depth === 0) this.#list = token.tag === "ol" ? "numbers" : "bullets";
        break;
      case "thead_open":
      case "thead_close":
        this.#isInHeader = token.nesting > 0;
        break;
      case "heading_open":
        this.#role = token.tag === "h1" && !this.#isAfterCode ? "title" : "heading";
        this.#isUnderlined = token.markup === "-";
        this.#headingLevel = Number(token.tag[1]);
        break;
      case "fence":
      case "code_block":
        this.#isAfterCode = true;
        if (token.type === "fence" && token.content.startsWith("|")) this.#addFencedAttendees(token.content, line + 1);
        if (token.type === "code_block") this.#addIndentedAttendees(token.content, line);
        break;
      case "paragraph_open":
        this.#role = "paragraph";
        break;
      case "tr_open": {
        // The whole line rather than its cells, which the parser splits at the bar of `[[Note|text]]`.
        const row = this.getLines(line, line + 1, 0, false).trim();
        this.#role = "row";
        this.#add(row.replace(/^\||\|$/g, ""), line);
        break;
      }
      case "inline":
        // A rule right under a paragraph makes it a heading, which its writer hardly meant.
        if (
          this.#isUnderlined &&
          this.#role === "heading" &&
          (token.content.length > LONGEST_HEADING || token.content.includes("\n"))
        )
          this.#role = "paragraph";
        if (this.#role !== "row") this.#add(token.content, line);
        break;
      case "html_block":
        this.#role = "paragraph";
        if (!HTML_CODE.test(token.content)) this.#add(token.content, line);
        break;
    }
  }

  /** Code is not text, but a table of attendees is sometimes fenced to keep its columns straight. */
  #addFencedAttendees(table: string, firstLine: number): void {
    if (!ATTENDEES.test(this.blocks.at(-1)?.source.slice(-40) ?? "")) return;
    this.#role = "row";
    for (const [index, row] of table.split("\n").entries()) {
      this.#isInHeader = index === 0;
      if (/\p{L}/u.test(row)) this.#add(row.trim().replace(/^\||\|$/g, ""), firstLine + index);
    }
  }

  /** Nor are names code for being indented under their heading. */
  #addIndentedAttendees(names: string, line: number): void {
    if (!ONLY_ATTENDEES.test(this.blocks.at(-1)?.source ?? "")) return;
    this.#role = "paragraph";
    this.#add(names.trim(), line);
  }

  #add(source: string, line: number): void {
    const isItemText = this.#depth > 0 && this.#role === "paragraph";
    const continuesItem = isItemText && this.#itemHasText;
    const role = this.#role;
    const level = role === "title" || role === "heading" ? this.#headingLevel : 0;
    this.blocks.push({
      role,
      source,
      line,
      depth: this.#depth,
      sharedDepth: this.#sharedDepth,
      level,
      list: this.#depth > 0 ? this.#list : undefined,
      isHeader: this.#isInHeader,
      continuesItem,
    });
    this.#sharedDepth = this.#depth;
    this.#itemHasText = isItemText;
  }
}
