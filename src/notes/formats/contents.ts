import { readTitleProperties } from "../annotate/title-properties.ts";
import { isFromNotion, isTranscriptFile } from "../paths.ts";
import type { Problem } from "../problem.ts";
import type { Property } from "../properties.ts";
import { readBody } from "./body.ts";
import { splitFrontMatter } from "./front-matter.ts";
import type { Entry } from "./outline.ts";
import { readTranscript } from "./transcript.ts";

/** A file as properties and text, before anything is made of them. */
export interface Contents {
  /** From its front matter and `key:: value` lines. */
  properties: Property[];
  /** From the lines under its title. These are among `entries` too. */
  titleProperties: Property[];
  /** Those of either sort that may name, date, type or tag the note. */
  binding: Property[];
  entries: Entry[];
  /** What follows the front matter, and the line that it starts on. */
  body: string;
  bodyLine: number;
  problems: Problem[];
}

export function readContents(path: string, text: string): Contents {
  if (isTranscriptFile(path)) {
    const { entries, problem } = readTranscript(text);
    return {
      properties: [],
      titleProperties: [],
      binding: [],
      entries,
      body: text,
      bodyLine: 1,
      problems: problem ? [problem] : [],
    };
  }
  const { properties: stated, body, bodyLine, problem } = splitFrontMatter(text);
  const read = readBody(body, bodyLine);
  const underTitle = readTitleProperties(read.entries, isFromNotion(path));
  const properties = [...stated, ...read.properties];
  return {
    properties,
    titleProperties: underTitle.properties,
    binding: [...properties, ...underTitle.binding],
    entries: underTitle.entries,
    body,
    bodyLine,
    problems: problem ? [problem] : [],
  };
}
