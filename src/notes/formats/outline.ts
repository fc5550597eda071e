// Which heading or list item each block lies under.
import type { Block, Text } from "../document.ts";
import { isReference, NONE } from "../text.ts";

/** A block that a reader is still making. */
export type OpenBlock = { -readonly [Key in keyof Omit<Block, "asText">]: Block[Key] } & { asText?: OpenBlock[] };

/** Gives each block its parent, and leaves out those that hold nothing. */
export function outlined(drafts: OpenBlock[]): Block[] {
  const blocks: Block[] = [];
  /** The indexes of the headings and list items that have not ended. */
  const open: number[] = [];
  for (const draft of drafts) {
    while (ends(blocks[open.at(-1) ?? -1], draft)) open.pop();
    if (draft.role !== "code" && !holdsText(draft)) continue;
    draft.parent = open.at(-1);
    for (const part of draft.asText ?? NONE) part.parent = draft.parent;
    if (draft.role === "heading" || draft.role === "item") open.push(blocks.length);
    blocks.push(draft);
  }
  return blocks;
}

/** Whether the heading or list item `open` ends where `next` begins. */
function ends(open: Block | undefined, next: Block): boolean {
  if (!open) return false;
  if (open.listDepth > next.sharedDepth) return true;
  return next.level > 0 && open.listDepth === next.listDepth && open.level >= next.level;
}

export function holdsText({ text, marks }: Text): boolean {
  return text !== "" || marks.some(isReference);
}

/** A block that lies in no list. */
export function openBlock(role: Block["role"], { text, marks, breaks }: Text, line: number | null): OpenBlock {
  return { text, marks, breaks, role, level: 0, listDepth: 0, sharedDepth: 0, parent: undefined, line };
}
