// The meetings that one note records.

import { countOnce } from "../primitives/lists.ts";
import { type Agenda, agendaOf } from "./annotate/agenda.ts";
import type { Annotations } from "./annotate/annotate.ts";
import { findDate } from "./annotate/dates.ts";
import { KEYS, termsOf } from "./annotate/properties.ts";
import type { Block, Document } from "./document.ts";
import { lastSegment, parentOf } from "./paths.ts";
import { isReference } from "./text.ts";

export interface NoteMeeting {
  /** Shared by all the files that this meeting left. */
  key: string;
  /** Undefined where it is the whole note. */
  section: { first: number; last: number } | undefined;
  /** Undefined where no topics are wanted. */
  agenda: Agenda | undefined;
}

/** Endings, and what tools put before them: "Sync.transcript.vtt", "Sync.en.srt". */
const ENDINGS = /(?:\.(?:transcript|cc|[a-z]{2}(?:-[A-Z]{2})?))?\.\w+$/;
/** A recorder names a meeting's folder by its day and its time. */
const TIME_OF_RECORDING = /^[ _T-]\d\d[.:_-]?\d\d[.:_-]?\d\d(?!\d)/;
const FEWEST_IN_INDEX = 3;

/** `offset` is the index of the paragraph that the first segment became. */
export function meetingsOf(
  document: Document,
  found: Annotations,
  path: string,
  offset: number,
  wantsTopics: boolean,
): NoteMeeting[] {
  const { segments, speakers, outcomes, meetings } = found;
  const agendaIn = (first: number, last: number): Agenda | undefined => {
    if (!wantsTopics) return undefined;
    const text = segments.slice(first, last + 1);
    return agendaOf(
      text.map((segment, at) => ({ segment, spoken: speakers[first + at], outcome: outcomes[first + at] })),
    );
  };
  if (meetings.length === 0) {
    if (!found.isMinutes || isIndex(found)) return [];
    const isTitled = segments[0]?.isTitle === true;
    return [{ key: keyOf(document, path), section: undefined, agenda: agendaIn(Number(isTitled), segments.length) }];
  }

  const indexes = new Map(segments.map(({ block }, index) => [block, index]));
  const counts = new Map<string, number>();
  return meetings.map(({ heading, time, day }) => {
    const first = indexes.get(heading) ?? 0;
    let last = first;
    const isWithin = ({ level }: Block): boolean => level === 0 || level > heading.level;
    while (isWithin(segments[last + 1]?.block ?? heading)) last++;
    const key = `${path} ${day ?? time}`;
    return {
      key: `${key} ${countOnce(counts, key)}`,
      section: { first: offset + first, last: offset + last },
      agenda: agendaIn(first + 1, last),
    };
  });
}

function keyOf({ properties }: Document, path: string): string {
  const [id] = termsOf(properties, KEYS.meetingId);
  const folder = lastSegment(parentOf(path));
  const date = findDate(folder);
  const isRecording = date !== undefined && TIME_OF_RECORDING.test(folder.slice(date.end));
  return id ? `/${id}` : isRecording ? parentOf(path) : path.replace(ENDINGS, "");
}

/** Nobody came or spoke, and nearly every line leads to a dated note. */
function isIndex({ segments, listed, participants }: Annotations): boolean {
  const lines = segments.filter(({ block }) => block.level === 0);
  const isDated = (text: string): boolean => /\d\d[-_./]?\d\d|\d{3}/.test(text);
  const linking = lines.filter(({ block }) => block.marks.some((mark) => isReference(mark) && isDated(mark.target)));
  return listed.length + participants.size === 0 && linking.length >= Math.max(FEWEST_IN_INDEX, 0.6 * lines.length);
}
