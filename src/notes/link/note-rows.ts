import type { StoredMeeting } from "../../mirror/meetings.ts";
import type { StoredMention } from "../../mirror/mentions.ts";
import type { Layout } from "../../mirror/model.ts";
import { type Note as NoteRow, ROLE } from "../../mirror/model.ts";
import type { WrittenOutcome } from "../../mirror/outcomes.ts";
import { passageGuid, type StoredPassage, type Subject } from "../../mirror/passages.ts";
import { countOnce } from "../../primitives/lists.ts";
import { excerpt, labelledExcerpt } from "../../primitives/text.ts";
import { guidOf, noteIdOf } from "../ids.ts";
import type { Note, Paragraph } from "../note.ts";
import { isPage, withoutExtension } from "../paths.ts";
import { Attendance } from "./attendance.ts";
import { withQuotes } from "./block-references.ts";
import { Cast } from "./cast.ts";
import type { Graph } from "./graph.ts";
import { type Naming, namingsIn } from "./namings.ts";
import { noteRowOf, pageDescriptionOf } from "./note-details.ts";
import { outcomeKeyOf, outcomeOf } from "./outcome-rows.ts";

const MENTION_LENGTH = 500;
/** Every passage under a heading or a list item is indexed with a copy of it. */
const HEADING_LENGTH = 200;
/** Every passage under a heading or list item is about the pages that it names. One that names more is a mere list. */
const MAX_TOPICS = 20;

export interface NoteRows {
  /** Undefined where the mirror may hold nothing of the note. */
  note: NoteRow | undefined;
  /** That of the page which the note is. */
  description: string | null;
  passages: StoredPassage[];
  subjects: Subject[];
  outcomes: WrittenOutcome[];
  layouts: [passage: number, layout: Layout][];
  meetings: StoredMeeting[];
  mentions: StoredMention[];
}

export interface RowSettings {
  workspaceGuid: string;
  /** Without this, only the passages that name a page become rows, and nothing else of the note does. */
  wholeNotes: boolean;
}

/** What a passage passes on to those under it. */
interface Context {
  headings: string[];
  items: string[];
  topics: string[];
}

/** A note as the mirror's rows. Its passages take the ids from `firstId` on. */
export function rowsOf(
  parsed: Note,
  graph: Graph,
  firstId: number,
  { workspaceGuid, wholeNotes }: RowSettings,
): NoteRows {
  const note = { ...parsed, ...graph.dates.get(parsed.path) };
  const noteId = noteIdOf(note.path);
  const rows: NoteRows = {
    note: undefined,
    description: null,
    passages: [],
    subjects: [],
    outcomes: [],
    layouts: [],
    meetings: [],
    mentions: [],
  };
  const contexts: Context[] = [];
  const [mentionCounts, textCounts] = [new Map<string, number>(), new Map<string, number>()];
  const cast = new Cast(note, graph);
  const attendance = new Attendance(note, cast);

  for (const [ordinal, written] of note.paragraphs.entries()) {
    const speaker = written.speaker && cast.pageOf(written.speaker);
    // What opens a passage is a label only if it is a person's.
    const paragraph = withQuotes(
      speaker || !written.labelLength ? written : { ...written, labelLength: 0 },
      graph.blocks,
    );
    const namings = namingsIn(paragraph, note, graph, cast);
    const isStored = wholeNotes || namings.size > 0;
    const above = contexts[paragraph.parent ?? -1] ?? { headings: [], items: [], topics: [] };
    contexts.push(isStored ? contextUnder(paragraph, namings, above) : above);
    if (!isStored) continue;

    const id = firstId + rows.passages.length;
    // By its text, so that its id outlasts edits elsewhere in the note.
    const guid = passageGuid(workspaceGuid, noteId, `${countOnce(textCounts, paragraph.text)} ${paragraph.text}`);
    const outcome = outcomeOf(paragraph, (owner) => cast.pageOf(owner)?.name);
    const passage = passageOf(paragraph, note, above, { id, guid, noteId, ordinal, speaker: speaker?.guid ?? null });
    if (paragraph.outcome && !outcome) passage.kind = "TEXT";
    rows.passages.push(passage);
    // Code and the addresses of links are hidden text.
    if (wholeNotes && paragraph.layout) rows.layouts.push([id, paragraph.layout]);

    const { meeting, isFirstTurn } = attendance.add(passage, speaker);
    if (outcome) {
      const place = meeting && { meeting, isDated: passage.time !== null, owners: outcome.owners };
      rows.outcomes.push({
        ...outcome,
        passage: id,
        key: place ? outcomeKeyOf(paragraph, note.paragraphs, place) : null,
      });
    }
    const topics = paragraph.isStatement ? [...above.topics, ...pagesInProperties(note, graph, cast)] : above.topics;
    for (const [page, roles] of rolesOf(namings, topics, passage.speaker, isFirstTurn))
      rows.subjects.push({ passage: id, page, roles });
    for (const [page, naming] of namings)
      rows.mentions.push(mentionOf(note, passage, naming, page, countOnce(mentionCounts, page)));
  }
  const shown = wholeNotes ? undefined : rows.passages;
  if (isPage(note)) rows.description = pageDescriptionOf(note, shown);
  if (!wholeNotes && rows.mentions.length === 0) return rows;
  rows.meetings = attendance.meetingRows();
  rows.note = noteRowOf(note, rows.meetings, attendance.participants(), shown);
  return rows;
}

function passageOf(
  { text, kind, line, labelLength, listDepth, pdfPage, date, day }: Paragraph,
  note: Note,
  { headings, items }: Context,
  { id, guid, noteId, ordinal, speaker }: Pick<StoredPassage, "id" | "guid" | "noteId" | "ordinal" | "speaker">,
): StoredPassage {
  const isInSection = day !== undefined;
  return {
    id,
    guid,
    noteId,
    ordinal,
    line,
    kind,
    text,
    labelLength,
    headings: pdfPage ? [`Page ${pdfPage}`, ...headings] : headings,
    items,
    listDepth,
    time: (isInSection ? date : note.statedDate) ?? null,
    day: isInSection ? day : note.day,
    speaker,
    speakerName: null,
    isFromNote: false,
    uuid: null,
  };
}

/** How each page has to do with a passage, as the bits of `ROLE`. */
function rolesOf(
  namings: Map<string, Naming>,
  topics: string[],
  speaker: string | null,
  isFirstTurn: boolean,
): Map<string, number> {
  const roles = new Map<string, number>();
  for (const [page, naming] of namings) roles.set(page, naming.roles);
  for (const page of topics) roles.set(page, (roles.get(page) ?? 0) | ROLE.above);
  if (speaker) roles.set(speaker, (roles.get(speaker) ?? 0) | ROLE.speaker | (isFirstTurn ? ROLE.participant : 0));
  return roles;
}

/** A decision's page says in its properties what the decision is about, as in `affects: [[Pricing]]`. */
function pagesInProperties(note: Note, graph: Graph, cast: Cast): string[] {
  const properties = note.paragraphs.filter(({ kind }) => kind === "PROPERTY");
  return properties.flatMap((property) => [...namingsIn(property, note, graph, cast).keys()]);
}

function contextUnder({ kind, text, listDepth }: Paragraph, namings: Map<string, Naming>, above: Context): Context {
  if (kind !== "HEADING" && listDepth === 0) return above;
  const topics = [...namings].filter(([, { roles }]) => roles & ROLE.discussed).map(([page]) => page);
  return {
    headings: kind === "HEADING" ? [...above.headings, excerpt(text, 0, HEADING_LENGTH)] : above.headings,
    items: kind === "HEADING" ? above.items : [...above.items, text.slice(0, HEADING_LENGTH)],
    topics:
      topics.length > 0 && topics.length <= MAX_TOPICS ? [...new Set([...above.topics, ...topics])] : above.topics,
  };
}

/** `nth` counts the page's mentions in the note. */
function mentionOf(
  note: Note,
  { id: passage, noteId, text, labelLength, time: date, day }: StoredPassage,
  { kind, at }: Naming,
  page: string,
  nth: number,
): StoredMention {
  const noteKey = withoutExtension(note.path);
  const time = date ?? (day ? Date.parse(day) : note.date);
  return {
    guid: guidOf("mention", page, noteKey, nth),
    page,
    noteId,
    passage,
    kind,
    text: text.length > MENTION_LENGTH ? labelledExcerpt(text, labelLength, at, MENTION_LENGTH) : null,
    createdAt: new Date(time).toISOString(),
    time,
    day: date === null ? null : day,
    isDated: date !== null,
    sortKey: `${noteKey}\u0001${String(nth).padStart(6, "0")}`,
    revision: 0,
    isFirstRead: false,
    position: null,
    seenAt: null,
    confidence: null,
    paragraphId: null,
    paragraphUuid: null,
    sourceUserId: null,
  };
}
