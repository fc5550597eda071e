import type { PassageKind, Speaker } from "../paragraph.ts";
import type { Block } from "./blocks.ts";
import type { Passage } from "./passage.ts";

export type { PassageKind, Speaker };

/** A heading, paragraph, list item or table row as plain text. The rules that read a note fill in its last fields. */
export interface Entry {
  /** The block that it starts with. */
  block: Block;
  passage: Passage;
  /** In the file, from 1. */
  line: number;
  /** The nearest heading or list item that contains it. */
  parent: Entry | undefined;
  /** Its Markdown. */
  source: string;
  kind: PassageKind | undefined;
  linkType: string | undefined;
  date: number | undefined;
  speaker: Speaker | undefined;
  labelLength: number;
  blockId: string | undefined;
  /** In a transcript, how many of its cues open with its label. */
  labelledCues?: number;
}

export function entryOf(block: Block, passage: Passage, source: string, line: number): Entry {
  return {
    block,
    passage,
    line,
    parent: undefined,
    source,
    kind: undefined,
    linkType: undefined,
    date: undefined,
    speaker: undefined,
    labelLength: 0,
    blockId: undefined,
  };
}

/** Gives each entry its parent, and leaves out those that hold nothing. */
export function outlined(entries: Entry[]): Entry[] {
  const open: Entry[] = [];
  return entries.filter((entry) => {
    const { block, passage } = entry;
    for (let last = open.at(-1); last && ends(last.block, block); last = open.at(-1)) open.pop();
    if (!passage.text && passage.references.length === 0) return false;
    entry.parent = open.at(-1);
    if (block.level > 0 || isListItem(block)) open.push(entry);
    return true;
  });
}

export function isListItem({ role, depth, sharedDepth }: Block): boolean {
  return role === "paragraph" && depth > sharedDepth;
}

/** Whether the heading or list item `open` ends where `next` begins. */
function ends(open: Block, next: Block): boolean {
  if (open.depth > next.sharedDepth) return true;
  return next.level > 0 && open.depth === next.depth && open.level >= next.level;
}
