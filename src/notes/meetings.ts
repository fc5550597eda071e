// The meetings that one note records.

import { countOnce } from "../primitives/lists.ts";
import { type Agenda, agendaOf } from "./annotate/agenda.ts";
import type { Annotations } from "./annotate/annotate.ts";
import { isInRecording } from "./annotate/events.ts";
import { KEYS, termsOf } from "./annotate/properties.ts";
import type { Block, Document } from "./document.ts";
import type { Note } from "./note.ts";
import { isMarkdownFile, parentOf } from "./paths.ts";
import { seriesOf } from "./series.ts";
import { isReference } from "./text.ts";

export interface NoteMeeting {
  /** Shared by all the files that this meeting left. */
  key: string;
  /** Shared by the meetings of one series, too. */
  series: string;
  /** Undefined where it is the whole note. */
  section: { first: number; last: number } | undefined;
  /** Undefined where no topics are wanted. */
  agenda: Agenda | undefined;
}

/** Endings, and what tools put before them: "Sync.transcript.vtt", "Sync.en.srt". */
const ENDINGS = /(?:\.(?:transcript|cc)|\.[a-z]{2}(?:-[A-Z]{2})?(?=\.(?:vtt|srt)$))?\.\w+$/;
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
    const agenda = agendaIn(Number(isTitled), segments.length);
    return [{ ...identify(document, found, path), section: undefined, agenda }];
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
      series: seriesOf(path),
      section: { first: offset + first, last: offset + last },
      agenda: agendaIn(first + 1, last),
    };
  });
}

/** Of one meeting's files, the lowest stands for it: a dated one, then minutes before a transcript, then Markdown. */
export function rankOf({ path, statedDate, isTranscript }: Pick<Note, "path" | "statedDate" | "isTranscript">): number {
  return 4 * Number(statedDate === undefined) + 2 * Number(isTranscript) + Number(!isMarkdownFile(path));
}

/** What the files of one meeting have in common: its id, its recording's folder, or their name. */
function identify({ properties }: Document, { names }: Annotations, path: string): Pick<NoteMeeting, "key" | "series"> {
  const [id] = termsOf(properties, KEYS.meetingId);
  if (id) return { key: `/${id}`, series: seriesOf(`${parentOf(path)}/${names.name}`) };
  const key = isInRecording(path) ? parentOf(path) : path.replace(ENDINGS, "");
  return { key, series: seriesOf(key) };
}

/** Nobody came or spoke, and nearly every line leads to a dated note. */
function isIndex({ segments, listed, participants }: Annotations): boolean {
  const lines = segments.filter(({ block, at }) => block.level === 0 && at === 0);
  const isDated = (text: string): boolean => /\d\d[-_./]?\d\d|\d{3}/.test(text);
  const linking = lines.filter(({ block }) => block.marks.some((mark) => isReference(mark) && isDated(mark.target)));
  return listed.length + participants.size === 0 && linking.length >= Math.max(FEWEST_IN_INDEX, 0.6 * lines.length);
}
