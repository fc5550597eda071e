// Runs the annotators in order. Each is a pure function of the Document and of what those before it found.

import type { Document, Property } from "../document.ts";
import { fileNameOf, isCaptionFile, isMarkdownFile } from "../paths.ts";
import type { Listed } from "./attendee-names.ts";
import { findAttendees, listSpans } from "./attendees.ts";
import { type EventVerdict, judgeEvent } from "./events.ts";
import { findHeader, type Header } from "./header.ts";
import { type Kind, kindOf } from "./kinds.ts";
import { type Dating, dateNote, statedBy } from "./note-dates.ts";
import { findOutcomes, type Outcome } from "./outcomes.ts";
import { type Description, findDescription, findNames, type Names } from "./page-details.ts";
import { findParticipants, type Participants } from "./participants.ts";
import { KEYS, termsOf } from "./properties.ts";
import { divide, type Segment } from "./segments.ts";
import { findSpeakers, type Spoken } from "./speakers.ts";
import { statedTags, type Tag, writtenTags } from "./tags.ts";
import { findSectionDates, type SectionDate } from "./text-dates.ts";
import { segmentsOf } from "./text-segments.ts";
import { isMostlySpeech, withTurns } from "./turns.ts";

export interface Annotations {
  header: Header;
  /** Who came, by the properties that list them and by the lists in the text. These count in an event only. */
  participants: ReadonlyMap<Property, Participants>;
  listed: readonly Listed[];
  event: EventVerdict;
  /** Whether most of it is turns of speech. */
  isTranscript: boolean;
  dating: Dating;
  updated: Dating;
  /** The spans that become passages. The next three lists go with it, index by index. */
  segments: readonly Segment[];
  speakers: readonly (Spoken | undefined)[];
  outcomes: readonly (Outcome | undefined)[];
  sectionDates: readonly (SectionDate | undefined)[];
  tags: readonly Tag[];
  names: Names;
  description: Description | undefined;
  kind: Kind | undefined;
  url: string | undefined;
}

/** `rootName` is the name of the served folder. */
export function annotate(document: Document, path: string, rootName: string, wholeNotes = true): Annotations {
  // A turn joins paragraphs and may make an event, and either would show text that whole notes off hides.
  const whole = wholeNotes ? withTurns(segmentsOf(document)) : segmentsOf(document);
  const isTranscript = isCaptionFile(path) || isMostlySpeech(whole);
  const header = findHeader(whole, path);
  const text = divide(whole, header.spans);
  const properties = [...document.properties, ...header.binding];
  // What is said in a transcript does not date it or list who came.
  const written = text.filter(({ turn }) => !turn);

  const participants = findParticipants(document.properties);
  const listed = findAttendees(written);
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
    hasAttendees: attendees.length > 0,
  });
  const { isEvent } = event;
  const dating = isEvent ? dates.asEvent : dates.asPage;

  const { segments, speakers } = isEvent
    ? findSpeakers(divide(text, listSpans(listed)), attendees, true)
    : findSpeakers(text, [], false);
  return {
    header,
    participants,
    listed,
    event,
    isTranscript,
    dating,
    updated: statedBy(properties, KEYS.updated),
    segments,
    speakers,
    outcomes: findOutcomes(segments, speakers, isEvent),
    sectionDates: findSectionDates(segments, dating.day),
    tags: [...tags, ...writtenTags(isMarkdownFile(path) ? text : [])],
    names: findNames(path, properties, segments),
    description: isEvent ? undefined : findDescription(properties, text),
    kind: kindOf(termsOf(properties, KEYS.kind), path),
    url: termsOf(properties, KEYS.url).find((url) => /^https?:\/\//i.test(url) && URL.canParse(url)),
  };
}
