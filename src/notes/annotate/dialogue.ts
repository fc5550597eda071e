// Which of a note's timed labels open turns. An agenda, a diary and a log also have a word and a time on each line, so
// labels are judged together, form by form.

import { append } from "../../primitives/lists.ts";
import type { Block, Text } from "../document.ts";
import { isAnonymous } from "./display-names.ts";
import { isFullName, isName, isSentence, mayBeName, personKey } from "./names.ts";
import { labelsAt, type TimedLabel } from "./timed-labels.ts";
import { oneOf, wordsFor } from "./words.ts";

/** A line of a note, with the block that it is in. */
export interface NoteLine extends Text {
  block: Block;
}

const NO_SPEAKER = oneOf("timetable", "remark");
const TRANSCRIPT = new RegExp(wordsFor("transcript"), "i");
/** A title, a date, a length, keywords and a list of names may stand above the first turn. */
const HEAD_LINES = 8;

/** The labels that open turns, by their first line. */
export function findDialogue(lines: readonly NoteLine[]): Map<number, TimedLabel> {
  const all = lines.flatMap(({ block }, index) => (block.row ? [] : labelsAt(lines, index)));
  const chat = all.filter(({ form }) => form === "chat");
  const accepted = isChat(chat) ? chat : [];
  // Within a chat, no other label counts. It might end a private message.
  const [chatStart = Infinity, chatEnd = 0] = [accepted[0]?.first, accepted.at(-1)?.first];
  const isInChat = ({ last }: TimedLabel): boolean =>
    last >= chatStart && (last <= chatEnd || lines[last]?.block === lines[chatEnd]?.block);
  const others = all.filter((label) => label.form !== "chat" && !isInChat(label));

  const byForm = new Map<string, TimedLabel[]>();
  for (const label of others.filter(({ name }) => isAnonymous(name) || isSpeakerName(name)))
    append(byForm, `${label.form} ${label.isAlone} ${lines[label.first]?.block.level}`, label);
  const dialogues = [...byForm.values()]
    .map((labels) => labels.filter((label, index) => isFollowedByWords(label, labels[index + 1], lines)))
    .filter((labels) => isDialogue(labels, lines))
    .sort((a, b) => b.length - a.length);

  // A note may hold a transcript and a chat, but each line has one reading.
  const found = new Map(accepted.map((label) => [label.first, label]));
  const taken = new Set<number>();
  for (const labels of dialogues) {
    if (labels.some(({ first, last }) => taken.has(first) || taken.has(last))) continue;
    for (const label of [...strayLabels(labels, others), ...labels]) {
      found.set(label.first, label);
      taken.add(label.first).add(label.last);
    }
  }
  return found;
}

/** One line such as "Happy Birthday to all 10:00" makes no chat. */
function isChat(labels: TimedLabel[]): boolean {
  return labels.some(({ audience, clock }) =>
    audience === "everyone" ? labels.length > 1 || clock.length === 3 : audience === "one person",
  );
}

/**
 * Those of `all` that belong to a dialogue too: a known speaker's, whose words start on another line than usual, and any
 * whose time falls between two turns. "Ann's iPhone" is nobody, but what it says is not the last speaker's.
 */
function strayLabels(dialogue: TimedLabel[], all: TimedLabel[]): TimedLabel[] {
  const speakers = new Set(dialogue.map(({ name }) => personKey(name)));
  let next = 0;
  return all.filter((label) => {
    while ((dialogue[next]?.first ?? Infinity) < label.first) next++;
    const [before, after] = [dialogue[next - 1], dialogue[next]];
    if (label.form !== dialogue[0]?.form) return false;
    if (speakers.has(personKey(label.name))) return true;
    const isBetween =
      (!before || secondsOf(before) <= secondsOf(label)) && (!after || secondsOf(label) <= secondsOf(after));
    return isBetween && label.isAlone === dialogue[0].isAlone && !isSentence(label.name);
  });
}

/** Whether a label that opens a turn is a person's. */
export function isSpeakerName(name: string): boolean {
  if (NO_SPEAKER.test(name) || isAnonymous(name)) return false;
  return isName(name) || (mayBeName(name) && name.split(" ").length <= 2);
}

function isFollowedByWords(label: TimedLabel, next: TimedLabel | undefined, lines: readonly NoteLine[]): boolean {
  // In "[00:04] Okay" with another time on the next line, "Okay" is what was said.
  if (label.form === "time, name" && /^[[(]?\d+:\d\d/.test(lines[label.last + 1]?.text ?? "")) return false;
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
  if (opens && first.form === "time, marked name" && first.clock.length === 3 && names.some(isFullName)) return true;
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
  const times = labels.map(secondsOf);
  return 5 * times.filter((time, index) => time < (times[index - 1] ?? 0)).length <= labels.length;
}

function secondsOf({ clock }: TimedLabel): number {
  return clock.reduce((total, part) => 60 * total + part);
}
