import { checkLimit, LIMITS } from "../limits.ts";
import { type Property, propertyOf } from "../properties.ts";
import { type Block, splitBlocks } from "./blocks.ts";
import { type Field, readInline } from "./inline.ts";
import { withoutRecords } from "./logseq.ts";
import type { NoteEnv } from "./markdown.ts";
import { type Entry, entryOf, outlined } from "./outline.ts";
import { PassageBuilder } from "./passage.ts";

export interface Body {
  entries: Entry[];
  /** Its `key:: value` lines. */
  properties: Property[];
}

// A task's box, a callout's type, and the id that makes a block linkable.
const BLOCK_MARKS = /^\[[ xX/-]\] |^\[![\w-]+\][+-]?|(?:^|\s)\^[a-zA-Z\d-]+$/g;
const MARK = /[\n[*_`<&\\~]/g;

/** Reads the Markdown that follows the front matter and starts on line `firstLine` of the file. */
export function readBody(text: string, firstLine: number): Body {
  if (text.length > LIMITS.lines) checkLimit(count(/\n/g, text), LIMITS.lines, "lines");
  const env: NoteEnv = {};
  const blocks = splitBlocks(text, env);
  if (text.length > LIMITS.marksInParagraph) checkMarks(blocks);

  const lastComment = blocks.findLastIndex((block) => block.source.includes("%%"));
  const groups: [Entry, ...Entry[]][] = [];
  const properties: Property[] = [];
  for (const [index, block] of blocks.entries()) {
    const source = withoutRecords(afterOpenComment(block.source, env)).replace(BLOCK_MARKS, "");
    env.canCloseComment = index < lastComment;
    env.hasFields = source.includes("::");
    const fields: Field[] = [];
    const entry = entryOf(block, readInline(source, env, fields), block.source, firstLine + block.line);
    const group = block.continuesItem ? groups.at(-1) : undefined;
    if (group) group.push(entry);
    else groups.push([entry]);

    // In an outline, the fields under an item's text or in a nested item describe that item.
    const isOfNote = block.depth === 0 || (block.depth === 1 && !entry.passage.text && !block.continuesItem);
    for (const { name, value, line } of fields) {
      properties.push(propertyOf(name, [value], entry.line + line, isOfNote ? "field" : "item"));
      // The fields of a heading are a paragraph of their own.
      const owner = group?.[0] ?? (entry.passage.text ? entry : groups.at(-2)?.[0]);
      if (name === "id" && owner) owner.blockId = value.toLowerCase();
    }
  }
  return { entries: outlined(groups.map(joined)), properties };
}

function afterOpenComment(source: string, env: NoteEnv): string {
  if (!env.isInComment) return source;
  const close = source.indexOf("%%");
  env.isInComment = close < 0;
  return close < 0 ? "" : source.slice(close + 2);
}

/** The paragraphs of one list item as one entry. */
function joined(parts: [Entry, ...Entry[]]): Entry {
  const [first] = parts;
  if (parts.length === 1) return first;
  const whole = new PassageBuilder();
  for (const { passage, line } of parts) {
    while (whole.lines < line - first.line) whole.breakLine();
    whole.append(passage);
    whole.write(" ");
  }
  return { ...first, passage: whole.build() };
}

function checkMarks(blocks: Block[]): void {
  let total = 0;
  for (const block of blocks) {
    const marks = count(MARK, block.source);
    total += marks;
    checkLimit(marks, LIMITS.marksInParagraph, "Markdown marks in one paragraph");
    checkLimit(total, LIMITS.marks, "Markdown marks");
  }
}

function count(pattern: RegExp, text: string): number {
  let total = 0;
  while (pattern.test(text)) total++;
  return total;
}
