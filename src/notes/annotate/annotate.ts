// Runs the annotators in order. Each is a pure function of the Document and of what those before it found.

import type { Document, Property } from "../document.ts";
import { fileNameOf, isCaptionFile, isMarkdownFile } from "../paths.ts";
import type { Listed } from "./attendee-names.ts";
import { findAttendees, listSpans } from "./attendees.ts";
import { type EventVerdict, judgeEvent } from "./events.ts";
import { findHeader, type Header } from "./header.ts";
import { findInvited } from "./invitations.ts";
import { type Kind, kindOf } from "./kinds.ts";
import { type Dating, dateNote, orWhenCreated, statedBy } from "./note-dates.ts";
import { findOutcomes, type Outcome } from "./outcomes.ts";
import { type Description, findDescription, findNames, type Names } from "./page-details.ts";
import { findParticipants, type Participants } from "./participants.ts";
import { KEYS, termsOf } from "./properties.ts";
import type { SectionDate } from "./sections.ts";
import { findDatedHeadings, findMeetingSections, findSectionDates, isPageToo } from "./sections.ts";
import { divide, type Segment } from "./segments.ts";
import { findSpeakers, type Spoken } from "./speakers.ts";
import type { Statement } from "./statement.ts";
import { findStatement } from "./statement.ts";
import { statedTags, type Tag, writtenTags } from "./tags.ts";
import { segmentsOf } from "./text-segments.ts";
import { isMostlySpeech, withTurns } from "./turns.ts";

export interface Annotations {
  header: Header;
  /** Who came, by the properties that list them and by the lists in the text. These count in minutes only. */
  participants: ReadonlyMap<Property, Participants>;
  listed: readonly Listed[];
  event: EventVerdict;
  /** It is an event, or a page that holds meetings. */
  isMinutes: boolean;
  /** The headings that each open a meeting, where it holds several. */
  meetings: readonly SectionDate[];
  /** Whether most of it is turns of speech. */
  isTranscript: boolean;
  dating: Dating;
  updated: Dating;
  /** The spans that become passages. The next three lists go with it, index by index. */
  segments: readonly Segment[];
  speakers: readonly (Spoken | undefined)[];
  outcomes: readonly (Outcome | undefined)[];
  sectionDates: readonly (SectionDate | undefined)[];
  statement: Statement | undefined;
  tags: readonly Tag[];
  names: Names;
  description: Description | undefined;
  kind: Kind | undefined;
  url: string | undefined;
}

export interface Setting {
  path: string;
  /** The name of the served folder. */
  rootName: string;
  /** Without it, no rule runs that could make a new person or event, since that would show the passages that name them. */
  wholeNotes: boolean;
}

export function annotate(document: Document, { path, rootName, wholeNotes }: Setting): Annotations {
  const whole = wholeNotes ? withTurns(segmentsOf(document)) : segmentsOf(document);
  const isTranscript = isCaptionFile(path) || isMostlySpeech(whole);
  const header = findHeader(whole, path);
  const text = divide(whole, header.spans);
  const properties = [...document.properties, ...header.binding];
  // What is said in a transcript does not date it or list who came.
  const written = text.filter(({ turn }) => !turn);

  const participants = findParticipants(document.properties, wholeNotes);
  const invited = wholeNotes ? findInvited(written) : [];
  const listed = [
    ...invited,
    ...findAttendees(
      written.filter((segment) => segment !== invited[0]?.segment),
      wholeNotes,
    ),
  ];
  const present = listed.filter(({ isAbsent }) => !isAbsent);
  const attendees = [...[...participants.values()].flatMap((list) => list.attendees), ...present];

  const tags = statedTags(properties);
  const note = { path, properties, segments: written, firstLine: document.firstLine };
  const dates = dateNote(note);
  const event = judgeEvent({
    note,
    name: fileNameOf(path),
    rootName,
    tags,
    dates,
    isTranscript,
    wholeNotes,
    hasAttendees: attendees.length > 0,
  });
  const dating = orWhenCreated(event.isEvent ? dates.asEvent : dates.asPage, properties);

  const dated = findDatedHeadings(written, path);
  const file = { path, listed, isEvent: event.isEvent, isDated: dating.day !== undefined };
  const meetings = wholeNotes || event.isEvent ? findMeetingSections(written, dated, file) : [];
  const isMinutes = event.isEvent || meetings.length > 0;
  const cast = isMinutes ? attendees : [];
  const withLists = isMinutes ? divide(text, listSpans(listed)) : text;
  const { segments, speakers } = findSpeakers(withLists, cast, { isEvent: isMinutes, wholeNotes });
  const sectionDates = findSectionDates(segments, dated, meetings, dating);
  const isEvent = event.isEvent || (meetings.length > 1 && !isPageToo(properties, segments, sectionDates));
  return {
    header,
    participants,
    listed,
    event: isEvent === event.isEvent ? event : { rule: "dated sections", isEvent },
    isMinutes,
    meetings,
    isTranscript,
    dating,
    updated: statedBy(properties, KEYS.updated),
    segments,
    speakers,
    outcomes: findOutcomes(segments, speakers, cast, isMinutes),
    statement: isMinutes ? undefined : findStatement(path, document.properties, segments),
    sectionDates,
    tags: [...tags, ...writtenTags(isMarkdownFile(path) ? text : [])],
    names: findNames(path, properties, segments, isEvent),
    description: isEvent ? undefined : findDescription(properties, text),
    kind: kindOf(termsOf(properties, KEYS.kind), path),
    url: termsOf(properties, KEYS.url).find((url) => /^https?:\/\//i.test(url) && URL.canParse(url)),
  };
}
