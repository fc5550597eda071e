// Who said each passage, as far as its own note tells.

import { type Line, linesOf, splitBefore } from "../formats/lines.ts";
import { type Entry, isListItem, type Speaker } from "../formats/outline.ts";
import { lastSegment } from "../paths.ts";
import type { Attendee } from "./attendee-names.ts";
import { dashedLabelOf, isShort, type Label, labelOf } from "./labels.ts";
import { isFullName, isName, mainWordsOf } from "./names.ts";
import { markedKind } from "./outcomes.ts";
import { Roster } from "./roster.ts";

const PASSAGES_TO_BE_A_PERSON = 3;

/** Gives entries their speakers. A paragraph with a turn on each line becomes an entry for each. */
export function markSpeakers(entries: Entry[], attendees: Attendee[], isEvent: boolean): Entry[] {
  const roster = new Roster(attendees);
  const turns = entries.flatMap((entry) =>
    canBeSpoken(entry) && entry.passage.breaks ? splitTurns(entry, roster) : entry,
  );
  const opened = new Map<Speaker, number>();
  /** The last label that stood alone on its line. */
  let held: Entry | undefined;

  for (const entry of turns) {
    const { block, passage } = entry;
    if (block.level > 0 || (held && isListItem(held.block) && block.sharedDepth < held.block.depth)) held = undefined;
    if (!canBeSpoken(entry)) continue;
    const [line] = linesOf(entry);
    const label = line && turnLabelOf(line, roster);
    const link = label && passage.references.find(isOpeningLink);
    const speaker = label && roster.find(link ? lastSegment(link.target) : label.name);
    if (label && speaker) {
      Object.assign(entry, { speaker, labelLength: label.length });
      // A link is as likely a topic, and in a page a label alone on its line is most often a heading.
      if (!link && (isEvent || !label.isAlone))
        opened.set(speaker, (opened.get(speaker) ?? 0) + (entry.labelledCues ?? 1));
      held = label.isAlone ? entry : undefined;
    } else if (label && isShort(label)) held = undefined;
    else entry.speaker = held?.speaker;
  }
  if (attendees.length === 0) promoteFrequent(opened, isEvent);
  return turns;
}

/** A dash makes a label only after an attendee. */
function turnLabelOf(line: Line, roster: Roster): Label | undefined {
  const label = labelOf(line);
  if (label && roster.find(label.name)?.isPerson) return label;
  const dashed = dashedLabelOf(line);
  return dashed && roster.find(dashed.name)?.isPerson ? dashed : label;
}

/** With no list to go by, a full name that speaks often is a person. A page must hold a conversation for that. */
function promoteFrequent(opened: Map<Speaker, number>, isEvent: boolean): void {
  const frequent = [...opened]
    .filter(([{ name }, count]) => count >= PASSAGES_TO_BE_A_PERSON && isFullName(name) && mainWordsOf(name) <= 3)
    .map(([speaker]) => speaker);
  if (isEvent || frequent.length > 1) for (const speaker of frequent) speaker.isPerson = true;
}

function canBeSpoken({ block, kind, speaker }: Entry): boolean {
  return block.role === "paragraph" && kind === undefined && speaker === undefined;
}

function isOpeningLink({ at, form }: { at: number; form: string }): boolean {
  return at === 0 && form === "wikilink";
}

function splitTurns(entry: Entry, roster: Roster): Entry[] {
  const lines = linesOf(entry);
  const speakerOf = (line: Line): Speaker | undefined => {
    const label = turnLabelOf(line, roster);
    return label && roster.find(label.name);
  };
  const opensTurn = (line: Line): boolean => {
    const speaker = speakerOf(line);
    return speaker ? speaker.isPerson || isName(speaker.name) : markedKind(line.text) !== undefined;
  };
  const isDialogue = lines[0] !== undefined && opensTurn(lines[0]);
  return splitBefore(
    entry,
    lines.filter((line) => (isDialogue ? opensTurn(line) : speakerOf(line)?.isPerson)),
  );
}
