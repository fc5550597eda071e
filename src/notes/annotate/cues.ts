// Captions cut speech wherever the screen was full. This joins them into turns.

import type { Annotation, Block } from "../document.ts";
import { plainBlock } from "../text.ts";
import { isSpeakerName } from "./dialogue.ts";
import { displayedName, isAnonymous } from "./display-names.ts";
import { isFullName, isName, mayBeName } from "./names.ts";
import { oneOf } from "./words.ts";

/** What one speaker says before the next does. */
export interface Turn extends Annotation {
  /** The turn as one paragraph, with its label once at the start. */
  readonly block: Block;
  readonly labelLength: number;
  /** The person whom the file gives as its voice. */
  readonly voice: string | undefined;
  /** Whether its label, such as "Speaker 1", is known to be nobody's. */
  readonly isAnonymous: boolean;
}

interface Run {
  first: Block;
  /** As in "Ann Lee:". */
  label: string | undefined;
  parts: string[];
}

const NOBODY = oneOf("nobody", "remark", "placeholder");
const UP_TO_COLON = /^.{1,80}?(?:：|:(?= |$|[^\0-\u2fff]))/;
// WhisperX writes "[SPEAKER_00]:". With no colon, it is a sound, such as "[Music]".
const BRACKETED = /^\[([^[\]]{1,60})\]:/;
// Teams shows a room's own name, a caller's number, or "@1".
const ROOM_OR_NUMBER = /\b(?:conference|meeting) room\b|^room\b|^\P{L}+$/iu;
const SENTENCE_END = /[.!?。！？]["'”’」)]?$/;
/** Captions with no speaker and no full stop are cut into passages of this many lines. */
const LINES_WITHOUT_SPEAKER = 20;

export function joinCues(cues: readonly Block[]): Turn[] {
  const runs: Run[] = [];
  // Zoom labels every cue. What "Ann's iPhone" says there is nobody's, and not the last speaker's.
  const starts = cues.filter(({ cue }) => cue?.isFirstLine);
  const isEachLabelled = starts.length > 2 && starts.every(({ text }) => UP_TO_COLON.test(text));
  for (const block of cues) {
    const { voice, isFirstLine = true } = block.cue ?? {};
    const stated = voice ? undefined : statedLabel(block.text, isFirstLine, isEachLabelled);
    const label = voice ? `${voice}:` : stated;
    const words = block.text.slice(stated?.length).trim();
    if (!words && !label) continue;

    const last = runs.at(-1);
    if (last && (label ? label === last.label : !isFirstLine || isUnfinished(last))) last.parts.push(words);
    else runs.push({ first: block, label, parts: [words] });
  }
  // Among captions that name nobody, "Remember:" is only what someone says.
  const namesSpeakers = 2 * runs.filter(({ label }) => label).length >= runs.length;
  return runs.map((run) => turnOf(run, namesSpeakers));
}

function statedLabel(text: string, isFirstLine: boolean, isEachLabelled: boolean): string | undefined {
  const [label = ""] = UP_TO_COLON.exec(text) ?? [];
  const name = nameOf(label);
  const isSpeaker = isName(name) || (isFirstLine && mayBeName(name)) || NOBODY.test(name) || isAnonymous(name);
  return label && (isSpeaker || (isFirstLine && isEachLabelled)) ? label : undefined;
}

function nameOf(label: string): string {
  const bare = label.replace(/ ?[:：]$/, "");
  return displayedName(BRACKETED.exec(label)?.[1] ?? bare.replace(/^[[(]?\d[\d:.]+[\])]? (?:- )?| \d+:[\d:.]+$/g, ""));
}

/** Whether a cue that names no speaker goes on with this turn. */
function isUnfinished({ label, parts }: Run): boolean {
  if (SENTENCE_END.test(parts.at(-1)?.slice(-2) ?? "")) return false;
  return label !== undefined || parts.length < LINES_WITHOUT_SPEAKER;
}

function turnOf({ first, label, parts }: Run, namesSpeakers: boolean): Turn {
  const name = nameOf(label ?? "");
  const isNobody = NOBODY.test(name) || isAnonymous(name) || ROOM_OR_NUMBER.test(name);
  const isPerson = first.cue?.voice ? !isNobody : isFullName(name) || (namesSpeakers && isSpeakerName(name));
  return {
    rule: label ? "cues of one speaker" : "cues of one sentence",
    block: plainBlock("paragraph", [label, ...parts].filter(Boolean).join(" "), first.line),
    labelLength: label?.length ?? 0,
    voice: (isPerson && !isNobody && name) || undefined,
    isAnonymous: isNobody,
  };
}
