import type { StoredMention } from "../../mirror/mentions.ts";
import { type Note as NoteRow, ROLE } from "../../mirror/model.ts";
import { passageGuid, type StoredPassage, type Subject } from "../../mirror/passages.ts";
import { excerpt, labelledExcerpt } from "../../primitives/text.ts";
import { guidOf, noteIdOf } from "../ids.ts";
import type { Note, Paragraph } from "../note.ts";
import { isPage, withoutExtension } from "../paths.ts";
import { withQuotes } from "./block-references.ts";
import { Cast } from "./cast.ts";
import type { Graph } from "./graph.ts";
import { type Naming, namingsIn } from "./namings.ts";
import { noteRowOf, pageDescriptionOf } from "./note-details.ts";

const MENTION_LENGTH = 500;
/** Every passage under a heading holds a copy of it. */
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
  const rows: NoteRows = { note: undefined, description: null, passages: [], subjects: [], mentions: [] };
  const contexts: Context[] = [];
  const [mentionCounts, textCounts] = [new Map<string, number>(), new Map<string, number>()];
  const cast = new Cast(note, graph);

  for (const [ordinal, written] of note.paragraphs.entries()) {
    const speaker = (written.speaker && cast.pageOf(written.speaker)?.guid) ?? null;
    // What opens a passage is a label only if it is a person's.
    const paragraph = withQuotes(
      speaker || !written.labelLength ? written : { ...written, labelLength: 0 },
      graph.blocks,
    );
    const { text, kind, line, labelLength, listDepth } = paragraph;
    const namings = namingsIn(paragraph, note, graph, cast);
    const isStored = wholeNotes || namings.size > 0;
    const above = contexts[paragraph.parent ?? -1] ?? { headings: [], topics: [] };
    contexts.push(isStored ? contextUnder(paragraph, namings, above) : above);
    if (!isStored) continue;

    const id = firstId + rows.passages.length;
    const time = paragraph.date ?? note.statedDate ?? null;
    // By its text, so that its id outlasts edits elsewhere in the note.
    const guid = passageGuid(workspaceGuid, noteId, `${countOnce(textCounts, text)} ${text}`);
    const headings = paragraph.pdfPage ? [`Page ${paragraph.pdfPage}`, ...above.headings] : above.headings;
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
      listDepth,
      time,
      speaker,
      isFromNote: false,
      uuid: null,
    });
    for (const [page, roles] of rolesOf(namings, above.topics, speaker))
      rows.subjects.push({ passage: id, page, roles });
    for (const [page, naming] of namings) {
      rows.mentions.push(
        mentionOf(note, paragraph, naming, { page, noteId, passage: id }, countOnce(mentionCounts, page)),
      );
    }
  }
  const shown = wholeNotes ? undefined : rows.passages;
  if (wholeNotes || rows.mentions.length > 0) rows.note = noteRowOf(note, cast, shown);
  if (isPage(note)) rows.description = pageDescriptionOf(note, shown);
  return rows;
}

/** How often `key` was counted before. */
function countOnce(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}

/** How each page has to do with a passage, as the bits of `ROLE`. */
function rolesOf(namings: Map<string, Naming>, topics: string[], speaker: string | null): Map<string, number> {
  const roles = new Map<string, number>();
  for (const [page, naming] of namings) roles.set(page, naming.roles);
  for (const page of topics) roles.set(page, (roles.get(page) ?? 0) | ROLE.above);
  if (speaker) roles.set(speaker, (roles.get(speaker) ?? 0) | ROLE.speaker);
  return roles;
}

function contextUnder({ kind, text }: Paragraph, namings: Map<string, Naming>, above: Context): Context {
  if (kind !== "HEADING" && namings.size === 0) return above;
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
