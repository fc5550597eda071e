// WebVTT and SubRip. Caption libraries are made for players: they drop a bad cue in silence and keep no line numbers.

import { labelOf } from "../annotate/labels.ts";
import { isName, mayBeName, nameIn } from "../annotate/names.ts";
import { oneOf } from "../annotate/words.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import type { Problem } from "../problem.ts";
import type { Block } from "./blocks.ts";
import { markdown } from "./markdown.ts";
import { type Entry, entryOf } from "./outline.ts";

/** What one speaker says before the next does. */
interface Turn {
  /** As in "Ann Lee:". */
  label: string | undefined;
  /** The name in a `<v>` tag. */
  voice: string | undefined;
  parts: string[];
  labelledCues: number;
  line: number;
}

const TIME = String.raw`(?:\d+:)?\d\d?:\d\d(?:[.,]\d{1,3})?`;
const TIMING = new RegExp(String.raw`^${TIME}\s*-->\s*${TIME}(?:\s|$)`);
const NOT_A_CUE = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
const VOICE = /^<v(?:\.[^\s<>]*)?\s+([^<>]{1,200})>/;
const TAG = /<\/?[a-z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}/gi;
const NOBODY = oneOf("nobody", "placeholder");
const SENTENCE_END = /[.!?。！？]["'”’」)]?$/;
/** Captions with no speaker and no full stop are cut into passages of this many lines. */
const LINES_WITHOUT_SPEAKER = 20;
const BLOCK: Block = {
  role: "paragraph",
  source: "",
  line: 0,
  depth: 0,
  sharedDepth: 0,
  level: 0,
  list: undefined,
  isHeader: false,
  continuesItem: false,
};

/** An entry for each turn. What is not a cue is left out, and the first such line is reported. */
export function readTranscript(text: string): { entries: Entry[]; problem: Problem | undefined } {
  const lines = text.split("\n").map((line) => line.trim());
  checkLimit(lines.length - 1, LIMITS.lines, "lines");
  const turns: Turn[] = [];
  const strays: number[] = [];
  let place: "between" | "cue" | "other" = "between";
  let cueLine = 0;

  for (const [index, line] of lines.entries()) {
    if (!line) place = "between";
    else if (TIMING.test(line)) [place, cueLine] = ["cue", index + 1];
    else if (place === "between" && NOT_A_CUE.test(line)) place = "other";
    else if (place !== "other" && line.includes("-->") && /^\d|^-->/.test(line)) {
      // The words under a broken time are still words.
      strays.push(index + 1);
      [place, cueLine] = ["cue", index + 1];
    } else if (lines[index + 1]?.includes("-->") && (place === "between" || /^\d+$/.test(line))) continue;
    else if (place === "cue")
      for (const part of line.split(/(?=<v[ .])/)) addTo(turns, part, index + 1, index === cueLine);
    else if (place === "between") strays.push(index + 1);
  }
  const more = strays.length > 1 ? `, nor are ${strays.length - 1} later lines` : "";
  const message = `this line is not part of a well-formed cue${more}; the rest is read`;
  return {
    entries: turns.map(toEntry),
    problem: strays.length > 0 ? { kind: "transcript", line: strays[0], message } : undefined,
  };
}

function addTo(turns: Turn[], written: string, line: number, opensCue: boolean): void {
  const name = VOICE.exec(written)?.[1];
  const voice = name && plain(name);
  const text = plain(written.replace(TAG, "")).replace(/^(?:>>|-) /, "");
  const found = voice ? undefined : labelOf({ text, isBold: false });
  const stated =
    found && (isName(found.name) || (opensCue && mayBeName(found.name)) || NOBODY.test(found.name))
      ? text.slice(0, found.length)
      : undefined;
  const label = voice ? `${voice}:` : stated;
  const words = text.slice(stated?.length).trim();
  if (!words && !label) return;

  const last = turns.at(-1);
  if (last && (label ? label === last.label : !opensCue || isUnfinished(last))) {
    last.parts.push(words);
    if (label) last.labelledCues++;
  } else turns.push({ label, voice, parts: [words], labelledCues: label ? 1 : 0, line });
}

/** Whether a cue that names no speaker goes on with this turn. */
function isUnfinished({ label, parts }: Turn): boolean {
  return (
    !SENTENCE_END.test(parts.at(-1)?.slice(-2) ?? "") && (label !== undefined || parts.length < LINES_WITHOUT_SPEAKER)
  );
}

function plain(text: string): string {
  return text
    .replace(/&#?\w{1,30};/g, markdown.utils.unescapeAll)
    .replace(/\s+/g, " ")
    .trim();
}

function toEntry({ label, voice, parts, labelledCues, line }: Turn): Entry {
  const text = [label, ...parts].filter(Boolean).join(" ");
  const entry = entryOf(BLOCK, { text, prose: text, references: [] }, "", line);
  if (label) entry.labelledCues = labelledCues;
  const name = voice && nameIn({ text: voice, at: 0 }).text;
  // "Speaker 1" is someone else in each recording.
  if (!name || NOBODY.test(name) || /^unknown\b/i.test(name)) return entry;
  return { ...entry, speaker: { name, isPerson: true }, labelLength: label?.length ?? 0 };
}
