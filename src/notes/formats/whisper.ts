// The JSON that Whisper, WhisperX, whisper.cpp and Transformers write.
import * as z from "zod";
import { checkLimit, LIMITS } from "../limits.ts";
import { FileError } from "../problem.ts";
import { plainBlock } from "../text.ts";
import type { Reading } from "./readers.ts";

const speech = z.object({ text: z.string(), speaker: z.union([z.string(), z.number()]).nullish() });
const transcript = z.union([
  z
    .object({ segments: z.array(speech.extend({ start: z.number().nullable() })).min(1) })
    .transform(({ segments }) => segments),
  z
    .object({ transcription: z.array(speech.extend({ offsets: z.object({ from: z.number() }) })).min(1) })
    .transform(({ transcription }) => transcription),
  z
    .object({ chunks: z.array(speech.extend({ timestamp: z.array(z.number().nullable()).length(2) })).min(1) })
    .transform(({ chunks }) => chunks),
]);
// Python writes NaN and Infinity, which JSON does not have. In a string, the quote before the colon would be escaped.
const NOT_A_NUMBER = /(?<=[^\\]": ?)(?:NaN|-?Infinity)(?=\s*[,}])/g;
const FIRST_SEGMENT = /"segments"\s*:\s*\[\s*\{[^{}]{0,2000}"start"/;

/** A cue for each segment. Undefined for any other JSON. */
export function readWhisper(text: string): Reading | undefined {
  const segments = transcript.safeParse(parsed(text)).data;
  if (!segments) return undefined;
  checkLimit(segments.length, LIMITS.lines, "segments");
  const blocks = segments.map(({ text, speaker }) => {
    const voice = plain(String(speaker ?? "")).replace(/^\d+$/, "Speaker $&") || undefined;
    return Object.assign(plainBlock("cue", plain(text), null), { cue: { isFirstLine: true, voice } });
  });
  return { document: { properties: [], blocks, firstLine: 1 }, problems: [] };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.replace(NOT_A_NUMBER, "null"));
  } catch {
    if (FIRST_SEGMENT.test(text)) throw new FileError("unreadable", "it is a transcript, but not well-formed JSON");
    return undefined;
  }
}

function plain(text: string): string {
  return text.normalize("NFC").replace(/\s+/g, " ").trim();
}
