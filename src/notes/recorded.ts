// A note whose recorder already knows who came and who spoke, and has written a summary of it. It takes the same way as a
// file: a Document, and then the annotators.

import type { RecordedLine } from "../mirror/tiro/listed-notes.ts";
import { findOutcomes } from "./annotate/outcomes.ts";
import { segmentsOf } from "./annotate/text-segments.ts";
import type { Document, Property } from "./document.ts";
import { readMarkdown } from "./formats/markdown/read.ts";
import { outcomeKeyOf } from "./link/outcome-rows.ts";
import { noteOf } from "./note.ts";
import type { Paragraph } from "./paragraph.ts";
import { seriesOf } from "./series.ts";
import { plainBlock, plainText } from "./text.ts";

export interface Recording {
  /** Tells it from every other meeting. */
  key: string;
  title: string;
  participants: string[];
}

/** What one speaker says in one paragraph. */
export type Turn = Pick<RecordedLine, "uuid" | "ordinal" | "text" | "speakerName">;

const SUMMARY_HEADING = "Summary";
/** A summary comes before the first paragraph. */
const FIRST_OF_SUMMARY = -1e6;
const HEADING_LENGTH = 200;

export function linesOfTurns(turns: Turn[], recording: Recording): RecordedLine[] {
  const blocks = turns.map(({ text }) => plainBlock("paragraph", text?.replace(/\s+/g, " ") ?? "", null));
  const speakers = turns.map(({ speakerName: name }) => ({
    rule: "recorder",
    speaker: { name: name ?? "", isPerson: name !== undefined },
    labelLength: 0,
  }));
  const names = new Set([...recording.participants, ...turns.flatMap(({ speakerName }) => speakerName ?? [])]);
  const attendees = Array.from(names, (name) => ({ rule: "recorder", name, labels: [] }));
  const outcomes = findOutcomes(segmentsOf({ properties: [], blocks, firstLine: 1 }), speakers, attendees, true);
  return turns.map((turn, index) => {
    const paragraph = { text: blocks[index]?.text ?? "", outcome: outcomes[index], parent: undefined };
    return { ...turn, ...outcomeOf(paragraph, [], recording) };
  });
}

/** A summary is the recorder's text, so nobody says it. */
export function linesOfSummary(summary: Document | string, recording: Recording): RecordedLine[] {
  const { properties, blocks } =
    typeof summary === "string" ? readMarkdown(summary.normalize("NFC").replace(/\r\n?/g, "\n")).document : summary;
  const document = { properties: [attendeesOf(recording), ...properties], blocks, firstLine: 1 };
  const origin = { path: "meetings/summary.md", rootName: "", fileTime: 0, digest: "" };
  const { paragraphs } = noteOf(document, origin, { wholeNotes: true, topics: false }).note;
  const above: { headings: string[]; items: string[] }[] = [];
  const lines = paragraphs.map((paragraph, index): RecordedLine => {
    const { text, kind, listDepth, parent } = paragraph;
    const { headings, items } = above[parent ?? -1] ?? { headings: [SUMMARY_HEADING], items: [] };
    const own = text.slice(0, HEADING_LENGTH);
    above.push(
      kind === "HEADING" ? { headings: [...new Set([...headings, own])], items } : { headings, items: [...items, own] },
    );
    const outcome = outcomeOf(paragraph, paragraphs, recording);
    return { uuid: "", ordinal: FIRST_OF_SUMMARY + index, text, kind, headings, items, listDepth, ...outcome };
  });
  // The list of attendees is only there to tell whose a task is.
  return recording.participants.length > 0 ? lines.slice(1) : lines;
}

function attendeesOf({ participants: terms }: Recording): Property {
  const values = terms.map((typed) => ({ typed, ...plainText(typed) }));
  return { name: "Attendees", key: "attendees", values, terms, isList: true, isOfItem: false, line: null };
}

function outcomeOf(
  paragraph: Pick<Paragraph, "text" | "outcome" | "parent">,
  paragraphs: Paragraph[],
  { key: meeting, title }: Recording,
): Pick<RecordedLine, "kind" | "outcome"> {
  if (!paragraph.outcome) return {};
  const { kind, isInferred, owners } = paragraph.outcome;
  const sure = owners.filter(({ isPerson }) => isPerson).map(({ name }) => name);
  const place = { meeting: { key: meeting, series: seriesOf(title) }, isDated: true, owners: sure };
  const key = outcomeKeyOf(paragraph, paragraphs, place);
  return { kind, outcome: { isInferred, owners: [...owners], key } };
}
