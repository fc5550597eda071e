// Captions cut speech wherever the screen was full. This joins them into turns.
import type { Annotation, Block } from "../document.ts";
import { plainBlock } from "../text.ts";
import { labelOf } from "./labels.ts";
import { isName, mayBeName, nameIn } from "./names.ts";
import { oneOf } from "./words.ts";

/** What one speaker says before the next does. */
export interface CueTurn extends Annotation {
  /** The turn as one paragraph, with its label once at the start. */
  readonly block: Block;
  readonly labelLength: number;
  /** How many of its cues open with that label. */
  readonly labelledCues: number;
  /** The person whom the file gives as its voice. */
  readonly voice: string | undefined;
}

interface Run {
  first: Block;
  /** As in "Ann Lee:". */
  label: string | undefined;
  parts: string[];
  labelledCues: number;
}

const NOBODY = oneOf("nobody", "placeholder");
const SENTENCE_END = /[.!?。！？]["'”’」)]?$/;
/** Captions with no speaker and no full stop are cut into passages of this many lines. */
const LINES_WITHOUT_SPEAKER = 20;

export function joinCues(cues: readonly Block[]): CueTurn[] {
  const runs: Run[] = [];
  for (const block of cues) {
    const { voice, isFirstLine = true } = block.cue ?? {};
    const stated = voice ? undefined : statedLabel(block.text, isFirstLine);
    const label = voice ? `${voice}:` : stated;
    const words = block.text.slice(stated?.length).trim();
    if (!words && !label) continue;

    const last = runs.at(-1);
    if (last && (label ? label === last.label : !isFirstLine || isUnfinished(last))) {
      last.parts.push(words);
      if (label) last.labelledCues++;
    } else runs.push({ first: block, label, parts: [words], labelledCues: label ? 1 : 0 });
  }
  return runs.map(turnOf);
}

function statedLabel(text: string, isFirstLine: boolean): string | undefined {
  const { name, length } = labelOf({ text, isBold: false }) ?? {};
  const isSpeaker = name && (isName(name) || (isFirstLine && mayBeName(name)) || NOBODY.test(name));
  return isSpeaker ? text.slice(0, length) : undefined;
}

/** Whether a cue that names no speaker goes on with this turn. */
function isUnfinished({ label, parts }: Run): boolean {
  if (SENTENCE_END.test(parts.at(-1)?.slice(-2) ?? "")) return false;
  return label !== undefined || parts.length < LINES_WITHOUT_SPEAKER;
}

function turnOf({ first, label, parts, labelledCues }: Run): CueTurn {
  const name = nameIn({ text: first.cue?.voice ?? "", at: 0 }).text;
  return {
    rule: label ? "cues of one speaker" : "cues of one sentence",
    block: plainBlock("paragraph", [label, ...parts].filter(Boolean).join(" "), first.line),
    labelLength: label?.length ?? 0,
    labelledCues,
    // "Speaker 1" is someone else in each recording.
    voice: !name || NOBODY.test(name) || /^unknown\b/i.test(name) ? undefined : name,
  };
}
