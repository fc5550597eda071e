// Logseq quotes a block by its id, as `((uuid))`, from any note.
import { detached, excerpt } from "../../primitives/text.ts";
import type { Note, Paragraph } from "../note.ts";
import { MASK } from "../paragraph.ts";

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const REFERENCE = new RegExp(String.raw`\{\{embed \(\((${UUID})\)\) ?\}\}|\(\((${UUID})\)\)`, "gi");
/** Each passage that quotes a block holds a copy of it. */
const QUOTE_LENGTH = 1000;

/** The id and text of each block that has an id. */
export function blocksOf({ paragraphs }: Note): [id: string, text: string][] {
  return paragraphs
    .filter(({ blockId }) => blockId)
    .map(({ blockId = "", text }) => [detached(blockId), detached(excerpt(text, 0, QUOTE_LENGTH))]);
}

/** The ids of the blocks that a note quotes. */
export function quotedBy({ paragraphs }: Note): string[] {
  const quoting = paragraphs.filter(({ text }) => text.includes("(("));
  return [...new Set(quoting.flatMap(({ text }) => Array.from(text.matchAll(REFERENCE), idOf)))];
}

/** The passage with the text of each block that it quotes. What a block names is its own note's mention, not this one's. */
export function withQuotes(paragraph: Paragraph, blocks: Map<string, string>): Paragraph {
  if (blocks.size === 0 || !paragraph.text.includes("((")) return paragraph;
  const references = paragraph.references.map((reference) => ({ ...reference }));
  const unmoved = references.toSorted((a, b) => b.at - a.at);
  let [text, prose, end] = ["", "", 0];

  function copyUpTo(offset: number): void {
    for (let last = unmoved.at(-1); last && last.at <= offset; last = unmoved.at(-1)) {
      last.at += text.length - end;
      unmoved.pop();
    }
    text += paragraph.text.slice(end, offset);
    prose += paragraph.prose.slice(end, offset);
  }

  for (const match of paragraph.text.matchAll(REFERENCE)) {
    const quote = blocks.get(idOf(match));
    if (quote === undefined) continue;
    copyUpTo(match.index);
    text += quote;
    if (paragraph.prose) prose += MASK.repeat(quote.length);
    end = match.index + match[0].length;
  }
  copyUpTo(paragraph.text.length);
  // The spans no longer fit the text.
  return { ...paragraph, text, prose, references, layout: paragraph.layout && { ...paragraph.layout, spans: [] } };
}

function idOf([, embedded, quoted]: RegExpMatchArray): string {
  return detached((embedded ?? quoted ?? "").toLowerCase());
}
