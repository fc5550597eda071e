// Which of a Document's blocks are read as text.
import type { Block, Document } from "../document.ts";
import { joinCues, type Turn } from "./cues.ts";
import { readLines, type Segment } from "./segments.ts";
import { wordsFor } from "./words.ts";

const ENDS_IN_ATTENDEES = new RegExp(`${wordsFor("attendees")}[:： ]*$`, "i");
const ONLY_ATTENDEES = new RegExp(`^${ENDS_IN_ATTENDEES.source}`, "i");

/** A segment for each block of text, and for each turn that cues make. Code is no text, unless it lists attendees. */
export function segmentsOf({ blocks }: Document): Segment[] {
  const segments: Segment[] = [];
  function add(block: Block, turn?: Turn): void {
    const parent = block.parent === undefined ? undefined : blocks[block.parent];
    const isTitle = block === blocks[0] && block.level === 1;
    const keptLines = block.breaks.length > 0 ? readLines(block) : undefined;
    segments.push({ text: block.text, at: 0, block, parent, keptLines, isTitle, property: undefined, turn });
  }

  for (const block of blocks) {
    if (block.role !== "code" && block.role !== "cue") add(block);
    else if (block.asText && listsAttendees(block.asText, segments.at(-1))) for (const part of block.asText) add(part);
  }
  for (const turn of joinCues(blocks.filter(({ cue }) => cue))) add(turn.block, turn);
  return segments;
}

/** A table may follow a sentence that ends in "attendees:". Mere lines need a heading or label of that one word. */
function listsAttendees(code: readonly Block[], before: Segment | undefined): boolean {
  const announcement = code[0]?.row ? ENDS_IN_ATTENDEES : ONLY_ATTENDEES;
  const [word] = announcement.exec(before?.text.slice(-40) ?? "") ?? [];
  if (!before || !word) return false;
  // In code or in a link, the word announces nothing.
  const mark = before.block.marks.at(-1);
  return !mark || mark.kind === "bold" || mark.end <= before.text.length - word.length;
}
