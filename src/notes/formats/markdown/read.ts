// Markdown as a Document: front matter, then blocks, then the text and marks of each.

import { append } from "../../../primitives/lists.ts";
import type { Block, Property, Text } from "../../document.ts";
import { checkLimit, LIMITS } from "../../limits.ts";
import { proseOf, TextBuilder } from "../../text.ts";
import { holdsText, outlined } from "../outline.ts";
import type { Reading } from "../readers.ts";
import { type Draft, splitBlocks } from "./blocks.ts";
import { isDrawingMark, withoutDrawingData } from "./excalidraw.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { type Field, readInline } from "./inline.ts";
import { isBookkeeping, withoutMarkup, withoutRecords } from "./logseq.ts";
import { propertyOf } from "./property.ts";
import type { NoteEnv } from "./syntax.ts";

// A task's box, a callout's type, and the id that makes a block linkable.
const BLOCK_MARKS = /^\[[ xX/-]\] |^\[![\w-]+\][+-]?|(?:^|\s)\^[a-zA-Z\d-]+$/g;
const BOXES = new Map<string, Block["box"]>([
  ["[ ] ", "empty"],
  ["[/] ", "started"],
  ["[x] ", "ticked"],
  ["[X] ", "ticked"],
  ["[-] ", "cancelled"],
]);
// Google Docs and Pandoc end a heading with its anchor.
const HEADING_ID = / \{#[^\s{}]+\}$/;
const MARK = /[\n[*_`<&\\~]/g;

export function readMarkdown(text: string): Reading {
  const { properties, body, bodyLine, problem } = splitFrontMatter(text);
  if (body.length > LIMITS.lines) checkLimit(count(/\n/g, body), LIMITS.lines, "lines");
  const env: NoteEnv = {};
  const drafts = splitBlocks(properties.some(isDrawingMark) ? withoutDrawingData(body) : body, bodyLine, env);
  if (body.length > LIMITS.marksInParagraph) checkMarks(drafts);
  const fields = readTexts(drafts, env);
  const blocks = outlined(drafts.filter(({ continuesItem }) => !continuesItem));
  return {
    document: {
      properties: [...properties.filter((own) => !isDrawingMark(own)), ...fields],
      blocks,
      firstLine: bodyLine,
    },
    problems: problem ? [problem] : [],
  };
}

/** Turns each draft's Markdown into text and marks. Its `key:: value` lines are no text, and are returned. */
function readTexts(drafts: Draft[], env: NoteEnv): Property[] {
  const lastComment = drafts.findLastIndex(({ text }) => text.includes("%%"));
  const properties: Property[] = [];
  const laterParagraphs = new Map<Draft, Draft[]>();
  /** The latest draft that is neither code nor a later paragraph of an item. */
  let last: Draft | undefined;

  for (const [index, draft] of drafts.entries()) {
    if (draft.role === "code") {
      if (draft.asText) readTexts(draft.asText, { ...env });
      if (env.isInComment) draft.code = undefined;
      draft.asText = env.isInComment ? undefined : draft.asText?.filter(holdsText);
      continue;
    }
    const written = draft.level > 0 ? draft.text.replace(HEADING_ID, "") : draft.text;
    const source = withoutBlockMarks(withoutMarkup(withoutRecords(afterOpenComment(written, env))));
    env.canCloseComment = index < lastComment;
    env.hasFields = source.includes("::");
    draft.box = BOXES.get(draft.text.slice(0, 4));
    const fields: Field[] = [];
    ({ text: draft.text, marks: draft.marks, breaks: draft.breaks } = readInline(source, env, fields));
    // A bar in code or in a link's text ends no cell.
    draft.row &&= {
      isHeader: draft.row.isHeader,
      bars: Array.from(proseOf(draft).matchAll(/\|/g), (bar) => bar.index),
    };

    // The fields of a heading are a paragraph of their own.
    const owner = draft.continuesItem || !draft.text ? last : draft;
    // In an outline, the fields under an item's text or in a nested item describe that item.
    const isOfNote = draft.listDepth === 0 || (draft.listDepth === 1 && !draft.text && !draft.continuesItem);
    for (const { name, value, line } of fields) {
      if (name === "id" && owner) owner.id = value.toLowerCase();
      if (!isOfNote && isBookkeeping(name)) continue;
      properties.push(propertyOf(name, [value], draft.line + line, isOfNote ? "field" : "item"));
    }
    if (draft.continuesItem && last) append(laterParagraphs, last, draft);
    else last = draft;
  }
  for (const [first, later] of laterParagraphs) Object.assign(first, joined([first, ...later], first.line));
  return properties;
}

function withoutBlockMarks(source: string): string {
  return source.startsWith("[") || source.includes("^") ? source.replace(BLOCK_MARKS, "") : source;
}

function afterOpenComment(source: string, env: NoteEnv): string {
  if (!env.isInComment) return source;
  const close = source.indexOf("%%");
  env.isInComment = close < 0;
  return close < 0 ? "" : source.slice(close + 2);
}

/** The paragraphs of one list item as one text, in which each keeps its line. */
function joined(paragraphs: Draft[], firstLine: number): Text {
  const whole = new TextBuilder();
  for (const paragraph of paragraphs) {
    while (whole.lines < paragraph.line - firstLine) whole.breakLine();
    whole.append(paragraph);
    whole.write(" ");
  }
  return whole.build();
}

function checkMarks(drafts: Draft[]): void {
  let total = 0;
  for (const { text } of drafts) {
    const marks = count(MARK, text);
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
