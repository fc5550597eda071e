// Who said each passage, as far as its own note tells.

import type { Annotation, Block } from "../document.ts";
import type { Speaker } from "../paragraph.ts";
import { lastSegment } from "../paths.ts";
import { type Attendee, linkAt } from "./attendee-names.ts";
import { dashedLabelOf, isShort, type Label, labelOf, nicknameOf } from "./labels.ts";
import { hasPlainMarker, markerOf } from "./markers.ts";
import { isFullName, isName, mainWordsOf } from "./names.ts";
import { Roster } from "./roster.ts";
import { divide, groupLines, type Line, type LineSpan, linesOf, type Segment } from "./segments.ts";

export interface Spoken extends Annotation {
  readonly speaker: Speaker;
  /** 0 where the label is an earlier passage's. */
  readonly labelLength: number;
}

const PASSAGES_TO_BE_A_PERSON = 3;

/** The segments, with one for each turn where a paragraph has a turn on each line, and the speaker of each. */
export function findSpeakers(
  text: readonly Segment[],
  attendees: readonly Attendee[],
  { isEvent, wholeNotes }: { isEvent: boolean; wholeNotes: boolean },
): { segments: readonly Segment[]; speakers: (Spoken | undefined)[] } {
  const roster = new Roster(attendees);
  const paragraphs = text.filter((segment) => canBeSpoken(segment) && segment.block.breaks.length > 0);
  const turns = paragraphs.flatMap((segment) => turnsIn(segment, roster, wholeNotes));
  const segments = divide(text, turns);
  /** How many passages each label opens. */
  const opened = new Map<Speaker, number>();
  /** The last label that stood alone on its line. */
  let held: { block: Block; spoken: Spoken } | undefined;

  const speakers = segments.map((segment): Spoken | undefined => {
    const { block, turn } = segment;
    if (block.level > 0 || (held?.block.role === "item" && block.sharedDepth < held.block.listDepth)) held = undefined;
    if (turn?.voice) return { rule: "voice", speaker: roster.personCalled(turn.voice), labelLength: turn.labelLength };
    if (turn?.isAnonymous || !canBeSpoken(segment)) return undefined;
    const [line] = linesOf(segment);
    const label = line && turnLabelOf(line, roster);
    const link = label && linkAt(block, segment.at);
    const page = link?.form === "wikilink" ? lastSegment(link.target) : undefined;
    const speaker = label && roster.find(page ?? label.name);
    if (!label || !speaker) {
      if (label && isShort(label)) held = undefined;
      return held?.spoken;
    }
    // A link is as likely a topic, and in a page a label alone on its line is most often a heading.
    if (page === undefined && (isEvent || !label.isAlone)) opened.set(speaker, (opened.get(speaker) ?? 0) + 1);
    held = label.isAlone ? { block, spoken: { rule: "label above", speaker, labelLength: 0 } } : undefined;
    return { rule: "label", speaker, labelLength: label.length };
  });
  return { segments, speakers: withFrequentAsPeople(speakers, opened, isEvent) };
}

/** A full name that speaks often is a person, though no list has it. A page must hold a conversation for that. */
function withFrequentAsPeople(
  speakers: (Spoken | undefined)[],
  opened: Map<Speaker, number>,
  isEvent: boolean,
): (Spoken | undefined)[] {
  const people = new Map<Speaker, Speaker>();
  for (const [speaker, count] of opened) {
    const { name } = speaker;
    if (!speaker.isPerson && count >= PASSAGES_TO_BE_A_PERSON && isFullName(name) && mainWordsOf(name) <= 3)
      people.set(speaker, { name, isPerson: true });
  }
  if (people.size < (isEvent ? 1 : 2)) return speakers;
  return speakers.map((spoken) => {
    const speaker = spoken && people.get(spoken.speaker);
    return speaker ? { rule: "frequent label", speaker, labelLength: spoken.labelLength } : spoken;
  });
}

function canBeSpoken({ block: { role }, property }: Segment): boolean {
  return (role === "paragraph" || role === "item") && !property;
}

/** A dash or angle brackets make a label only of an attendee's name. */
function turnLabelOf(line: Line, roster: Roster): Label | undefined {
  const label = labelOf(line);
  if (label && roster.find(label.name)?.isPerson) return label;
  const dashed = dashedLabelOf(line) ?? nicknameOf(line);
  return dashed && roster.find(dashed.name)?.isPerson ? dashed : label;
}

/** An attendee's label always opens a turn. In a paragraph that starts as a dialogue, so does any name, or "Action:". */
function turnsIn(segment: Segment, roster: Roster, wholeNotes: boolean): LineSpan[] {
  const lines = linesOf(segment);
  const speakerOf = (line: Line): Speaker | undefined => {
    const label = turnLabelOf(line, roster);
    return label && roster.find(label.name);
  };
  const opensTurn = (line: Line): boolean => {
    const speaker = speakerOf(line);
    if (speaker) return speaker.isPerson || isName(speaker.name);
    // A label in a dialogue is a mention, so with whole notes off the rarer markers must not make one.
    return wholeNotes ? markerOf(line.text, true) !== undefined : hasPlainMarker(line.text);
  };
  const isDialogue = lines[0] !== undefined && opensTurn(lines[0]);
  const turns = groupLines(lines, isDialogue ? opensTurn : (line) => speakerOf(line)?.isPerson === true);
  return turns.length > 1
    ? turns.map((lines) => ({ rule: "a turn on each line", segment, lines, isProperty: false }))
    : [];
}
