import type { StoredMention } from "../../../mirror/mentions.ts";
import { type Note as NoteRow, type Participant, ROLE } from "../../../mirror/model.ts";
import { passageGuid, type StoredPassage, type Subject } from "../../../mirror/passages.ts";
import { excerpt, labelledExcerpt } from "../../../primitives/text.ts";
import { guidOf, noteIdOf } from "../ids.ts";
import type { Note, Paragraph } from "../parse/note.ts";
import { withoutExtension } from "../parse/paths.ts";
import type { Graph } from "./graph.ts";
import { type Naming, namingsIn } from "./namings.ts";

const MENTION_LENGTH = 500;
/** Every passage under a heading holds a copy of it. */
const HEADING_LENGTH = 200;
/** Every passage under a heading or list item is about the pages that it names. One that names more is a mere list. */
const MAX_TOPICS = 20;

export interface NoteRows {
  /** Undefined where the mirror may hold nothing of the note. */
  note: NoteRow | undefined;
  passages: StoredPassage[];
  subjects: Subject[];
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
  topics: string[];
}

/** A note as the mirror's rows. Its passages take the ids from `firstId` on. */
export function rowsOf(
  note: Note,
  graph: Graph,
  firstId: number,
  { workspaceGuid, wholeNotes }: RowSettings,
): NoteRows {
  const noteId = noteIdOf(note.path);
  const rows: NoteRows = { note: undefined, passages: [], subjects: [], mentions: [] };
  const contexts: Context[] = [];
  const [mentionCounts, textCounts] = [new Map<string, number>(), new Map<string, number>()];

  for (const [ordinal, paragraph] of note.paragraphs.entries()) {
    const { text, kind, line, labelLength } = paragraph;
    const namings = namingsIn(paragraph, note, graph);
    const isStored = wholeNotes || namings.size > 0;
    const above = contexts[paragraph.parent ?? -1] ?? { headings: [], topics: [] };
    contexts.push(isStored ? contextUnder(paragraph, namings, above) : above);
    if (!isStored) continue;

    const id = firstId + rows.passages.length;
    const time = paragraph.date ?? note.statedDate ?? null;
    // By its text, so that its id outlasts edits elsewhere in the note.
    const guid = passageGuid(workspaceGuid, noteId, `${countOnce(textCounts, text)} ${text}`);
    const { headings } = above;
    rows.passages.push({
      id,
      guid,
      noteId,
      ordinal,
      line,
      kind,
      text,
      labelLength,
      headings,
      time,
      speaker: null,
      isFromNote: false,
      uuid: null,
    });
    for (const page of new Set([...namings.keys(), ...above.topics])) {
      const roles = (namings.get(page)?.roles ?? 0) | (above.topics.includes(page) ? ROLE.above : 0);
      rows.subjects.push({ passage: id, page, roles });
    }
    for (const [page, naming] of namings) {
      rows.mentions.push(
        mentionOf(note, paragraph, naming, { page, noteId, passage: id }, countOnce(mentionCounts, page)),
      );
    }
  }
  if (wholeNotes || rows.mentions.length > 0)
    rows.note = noteRowOf(note, graph, wholeNotes ? undefined : rows.passages);
  return rows;
}

/** How often `key` was counted before. */
function countOnce(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}

function contextUnder({ kind, text }: Paragraph, namings: Map<string, Naming>, above: Context): Context {
  const topics = [...namings].filter(([, { roles }]) => roles & ROLE.discussed).map(([page]) => page);
  return {
    headings: kind === "HEADING" ? [...above.headings, excerpt(text, 0, HEADING_LENGTH)] : above.headings,
    topics:
      topics.length > 0 && topics.length <= MAX_TOPICS ? [...new Set([...above.topics, ...topics])] : above.topics,
  };
}

/** `nth` counts the page's mentions in the note. */
function mentionOf(
  note: Note,
  { text, labelLength, date }: Paragraph,
  { kind, at }: Naming,
  { page, noteId, passage }: Pick<StoredMention, "page" | "noteId" | "passage">,
  nth: number,
): StoredMention {
  const noteKey = withoutExtension(note.path);
  const time = date ?? note.date;
  return {
    guid: guidOf("mention", page, noteKey, nth),
    page,
    noteId,
    passage,
    kind,
    text: text.length > MENTION_LENGTH ? labelledExcerpt(text, labelLength, at, MENTION_LENGTH) : null,
    createdAt: new Date(time).toISOString(),
    time,
    isDated: (date ?? note.statedDate) !== undefined,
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

/** With `shown`, it holds nothing that those passages do not show, but for the title and the date. */
function noteRowOf(note: Note, graph: Graph, shown: StoredPassage[] | undefined): NoteRow {
  const { path, isEvent, statedDate, properties } = note;
  const shownText = new Set(shown?.filter(({ kind }) => kind === "PROPERTY").map(({ text }) => text));
  return {
    noteId: noteIdOf(path),
    title: note.heading ?? note.name,
    path,
    url: (!shown && note.url) || null,
    date: statedDate === undefined ? null : new Date(statedDate).toISOString(),
    isEvent,
    page: isEvent ? null : note.pageGuid,
    participants: participantsOf(note, graph),
    tags: shown ? [] : note.tags,
    properties: shown
      ? properties.filter(({ name, values }) => shownText.has(`${name}: ${values.join(", ")}`))
      : properties,
  };
}

function participantsOf(note: Note, { resolver }: Graph): Participant[] {
  const listed = note.paragraphs.flatMap(({ references }) => references.filter(({ form }) => form === "participant"));
  const pages = new Set(listed.flatMap((reference) => resolver.resolve(reference, note) ?? []));
  return Array.from(pages, ({ name, guid }) => ({ name, page: guid }));
}
