// WebVTT and SubRip. Caption libraries are made for players: they drop a bad cue in silence and keep no line numbers.
import type { Block } from "../document.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { plainBlock } from "../text.ts";
import { markdown } from "./markdown/syntax.ts";
import type { Reading } from "./readers.ts";

const TIME = String.raw`(?:\d+:)?\d\d?:\d\d?(?:[.,]\d{1,3})?`;
// Notta puts the speaker before the times, and Webex in the line that numbers the cue.
const TIMING = new RegExp(String.raw`^(?:\[?(\p{L}[^<>]{0,60}?)\]?[:：]?\s+)?${TIME}\s*-->\s*${TIME}(?:\s|$)`, "u");
const NUMBER_AND_NAME = /^\d+ "([^"]{1,200})"/;
/** What names a cue is one token, such as "12" or "7c1e/9-0". */
const WORDS = /\s|\P{ASCII}|[.!?]$/u;
const NOT_A_CUE = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
const VOICE = /^<v(?:\.[^\s<>]*)?\s+([^<>]{1,200})>/;
const TAG = /<\/?[a-z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}/gi;

/** Whether a text is captions, whatever its file is called. */
export function looksLikeCaptions(text: string): boolean {
  return /^\s*(?:WEBVTT\s|1 ?\n[\d:,.]+ --> )/.test(text.slice(0, 100));
}

/** A block for each voice on each line of a cue. What is not a cue is left out, and the first such line is reported. */
export function readCaptions(text: string): Reading {
  const lines = text.split("\n").map((line) => line.trim());
  checkLimit(lines.length - 1, LIMITS.lines, "lines");
  const blocks: Block[] = [];
  const strays: number[] = [];
  let place: "between" | "cue" | "other" = "between";
  /** Whether the cue has had no words yet. */
  let isEmpty = false;
  /** Whether a blank line follows the cue's times. Some tools leave one after every line, and it then ends no cue. */
  let isSpaced = false;
  let label: string | undefined;

  for (const [index, line] of lines.entries()) {
    const timing = line.includes("-->") ? TIMING.exec(line) : null;
    const next = lines[index + 1] || (isSpaced ? lines[index + 2] : "");
    const mayBeWords = isSpaced && WORDS.test(line) && !NUMBER_AND_NAME.test(line);
    const namesCue =
      next?.includes("-->") && (/^\d+$/.test(line) || (place === "between" && !mayBeWords && lines[index + 1]));
    if (!line) place = "between";
    else if (place === "between" && NOT_A_CUE.test(line)) [place, isEmpty, isSpaced] = ["other", false, false];
    else if (timing) {
      [place, isEmpty, isSpaced] = ["cue", true, !lines[index + 1]];
      label = timing[1] ?? NUMBER_AND_NAME.exec(lines[index - 1] ?? "")?.[1];
    } else if (place !== "other" && line.includes("-->") && /^\d|^-->/.test(line)) {
      // The words under a broken time are still words.
      strays.push(index + 1);
      [place, isEmpty, label] = ["cue", true, undefined];
    } else if (namesCue) continue;
    else if (place === "cue" || isEmpty || isSpaced) {
      for (const part of line.split(/(?=<v[ .])/)) blocks.push(cueOf(part, index + 1, isEmpty, label));
      [place, isEmpty] = ["cue", false];
    } else if (place === "between") strays.push(index + 1);
  }
  const more = strays.length > 1 ? `, nor are ${strays.length - 1} later lines` : "";
  const message = `this line is not part of a well-formed cue${more}; the rest is read`;
  return {
    document: { properties: [], blocks: withoutRolling(blocks), firstLine: 1 },
    problems: strays.length > 0 ? [{ kind: "transcript", line: strays[0], message }] : [],
  };
}

/** YouTube's captions roll: each cue opens with the line that the last one ended on. */
function withoutRolling(lines: Block[]): Block[] {
  const kept = lines.filter(({ text, cue }, index) => !cue?.isFirstLine || text !== lines[index - 1]?.text);
  const cues = lines.filter(({ cue }) => cue?.isFirstLine).length;
  return cues < lines.length && 2 * (lines.length - kept.length) >= cues ? kept : lines;
}

function cueOf(written: string, line: number, isFirstLine: boolean, label: string | undefined): Block {
  const voice = plain(VOICE.exec(written)?.[1] ?? label ?? "") || undefined;
  const text = plain(written.replace(TAG, "")).replace(/^(?:>>|-) /, "");
  return Object.assign(plainBlock("cue", text, line), { cue: { isFirstLine, voice } });
}

function plain(text: string): string {
  return text
    .replace(/&#?\w{1,30};/g, markdown.utils.unescapeAll)
    .replace(/\s+/g, " ")
    .trim();
}
