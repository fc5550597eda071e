// Which of a note's timed labels open turns. An agenda, a diary and a log also have a word and a time on each line, so
// labels are judged together, form by form.
import { append } from "../../primitives/lists.ts";
import type { Block, Text } from "../document.ts";
import { isAnonymous } from "./display-names.ts";
import { isFullName, isName, mayBeName, personKey } from "./names.ts";
import { labelsAt, type TimedLabel } from "./timed-labels.ts";
import { oneOf, wordsFor } from "./words.ts";

/** A line of a note, with the block that it is in. */
export interface NoteLine extends Text {
  block: Block;
}

const NO_SPEAKER = oneOf("timetable");
const TRANSCRIPT = new RegExp(wordsFor("transcript"), "i");
/** A title, a date, a length and a list of names may stand above the first turn. */
const HEAD_LINES = 5;

/** The labels that open turns, by their first line. */
export function findDialogue(lines: readonly NoteLine[]): Map<number, TimedLabel> {
  const all = lines.flatMap(({ block }, index) => (block.row ? [] : labelsAt(lines, index)));
  const chat = all.filter(({ form }) => form === "chat");
  if (chat.some(({ audience }) => audience)) return byLine(chat);

  const byForm = new Map<string, TimedLabel[]>();
  const named = all.filter(({ name }) => isAnonymous(name) || isSpeakerName(name) || isDeviceName(name));
  for (const label of named) append(byForm, `${label.form} ${label.isAlone} ${lines[label.first]?.block.level}`, label);
  const [main] = [...byForm.values()]
    .map((labels) => labels.filter((label, index) => isFollowedByWords(label, labels[index + 1], lines)))
    .filter((labels) => isDialogue(labels, lines))
    .sort((a, b) => b.length - a.length);
  if (!main) return new Map();
  // The same speakers' words may start on the label's line in one turn, and on the next line in another.
  const speakers = new Set(main.map(({ name }) => personKey(name)));
  const alike = named.filter(({ form, name }) => form === main[0]?.form && speakers.has(personKey(name)));
  return byLine([...alike, ...main]);
}

/** Whether a label that opens a turn is a person's. */
export function isSpeakerName(name: string): boolean {
  if (NO_SPEAKER.test(name) || isAnonymous(name)) return false;
  return isName(name) || (mayBeName(name) && name.split(" ").length <= 2);
}

/** "Ann's iPhone", "Room 2" and "ann@example.com" part the turns, but are nobody. */
function isDeviceName(name: string): boolean {
  return (
    /^\S+@\S+$|\b(?:iphone|ipad|room|zoom|notetaker)\b|^\+?\d[\d *-]{6,}$/i.test(name) && name.split(" ").length <= 4
  );
}

function isFollowedByWords(label: TimedLabel, next: TimedLabel | undefined, lines: readonly NoteLine[]): boolean {
  return !label.isAlone || (lines[label.last + 1]?.block.level === 0 && next?.first !== label.last + 1);
}

function isDialogue(labels: TimedLabel[], lines: readonly NoteLine[]): boolean {
  const [first] = labels;
  if (!first || !isInOrder(labels)) return false;
  const names = labels.map(({ name }) => name);
  const isStopwatch = first.clock.length === 3 || first.clock[0] === 0;
  const isTimetable = !isStopwatch && labels.every(({ clock }) => (clock[1] ?? 0) % 5 === 0);
  const isBare = first.form === "time, name";
  if (2 * names.filter(isAnonymous).length > labels.length) return !isTimetable;
  if (takeTurns(names)) return isStopwatch || (isBare || isTimetable ? first.isAlone && names.every(isFullName) : true);

  // With nobody who answers and is answered, only a text that is nothing else shows them to be people.
  const opens =
    first.first < (labels.length > 1 ? HEAD_LINES : 1) || TRANSCRIPT.test(lines[first.first - 1]?.text ?? "");
  const isPlain = lines.slice(first.first).every(({ block }) => block.level === 0 && block.listDepth === 0);
  if (!opens || !isPlain || (isBare && first.clock.length < 3)) return false;
  return isStopwatch || (!isTimetable && labels.length > 1 && names.every(isFullName));
}

/** Whether most turns are those of speakers who come back after another has spoken. */
function takeTurns(names: string[]): boolean {
  const keys = names.map(personKey).filter((key, index, all) => key !== all[index - 1]);
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return 2 * keys.filter((key) => counts.get(key) !== 1).length >= keys.length;
}

/** A few may go back, as at noon or where one file holds several recordings. */
function isInOrder(labels: TimedLabel[]): boolean {
  const times = labels.map(({ clock }) => clock.reduce((total, part) => 60 * total + part));
  return 5 * times.filter((time, index) => time < (times[index - 1] ?? 0)).length <= labels.length;
}

function byLine(labels: TimedLabel[]): Map<number, TimedLabel> {
  return new Map(labels.map((label) => [label.first, label]));
}
