import { checkLimit, LIMITS } from "../limits.ts";
import { type Block, splitBlocks } from "./blocks.ts";
import { type Field, readInline } from "./inline.ts";
import type { NoteEnv } from "./markdown.ts";
import { type Entry, outlined } from "./outline.ts";
import { type Passage, PassageBuilder } from "./passage.ts";
import { type Property, propertyOf } from "./properties.ts";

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
  const groups: { block: Block; parts: Passage[] }[] = [];
  const properties: Property[] = [];
  for (const [index, block] of blocks.entries()) {
    const source = afterOpenComment(block.source, env).replace(BLOCK_MARKS, "");
    env.canCloseComment = index < lastComment;
    env.hasFields = source.includes("::");
    const fields: Field[] = [];
    const passage = readInline(source, env, fields);

    // In an outline, the fields under an item's text or in a nested item describe that item.
    const isOfNote = block.depth === 0 || (block.depth === 1 && !passage.text && !block.continuesItem);
    for (const { name, value, line } of fields) {
      properties.push(propertyOf(name, [value], firstLine + block.line + line, isOfNote ? "field" : "item"));
    }
    if (block.continuesItem) groups.at(-1)?.parts.push(passage);
    else groups.push({ block, parts: [passage] });
  }
  const entries = groups.map(({ block, parts }): Entry => {
    return { block, passage: joined(parts), line: firstLine + block.line, parent: undefined };
  });
  return { entries: outlined(entries), properties };
}

function afterOpenComment(source: string, env: NoteEnv): string {
  if (!env.isInComment) return source;
  const close = source.indexOf("%%");
  env.isInComment = close < 0;
  return close < 0 ? "" : source.slice(close + 2);
}

function joined(parts: Passage[]): Passage {
  if (parts[0] && parts.length === 1) return parts[0];
  const whole = new PassageBuilder();
  for (const part of parts) {
    whole.append(part);
    whole.write(" ");
  }
  return whole.build();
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
