// The rows of one Tiro note. They follow from its lines, its mentions and the pages' names, and from nothing else.

import type { Mention, Participant } from "../../../mirror/model.ts";
import { ROLE } from "../../../mirror/model.ts";
import type { WrittenOutcome } from "../../../mirror/outcomes.ts";
import { lineGuids, passageGuid, type StoredPassage, type Subject } from "../../../mirror/passages.ts";
import type { RecordedLine } from "../../../mirror/tiro/listed-notes.ts";
import { append } from "../../../primitives/lists.ts";
import { compareText } from "../../../primitives/text.ts";
import type { PageNames } from "./page-names.ts";

export interface NoteInput {
  workspaceGuid: string;
  noteId: string;
  time: number | null;
  lines: RecordedLine[];
  participants: Participant[];
  mentions: Mention[];
  /** As they are stored now. A passage keeps its id. */
  passages: StoredPassage[];
  nextId: number;
}

export interface TiroNoteRows {
  passages: StoredPassage[];
  subjects: Subject[];
  outcomes: WrittenOutcome[];
  /** Each mention, and the id of its passage. */
  homes: [Mention, number][];
}

const NAMED = ROLE.named | ROLE.discussed;

export function paragraphOf(
  place: Pick<StoredPassage, "id" | "guid" | "noteId" | "ordinal">,
  uuid: string | null,
  text: string,
  time: number | null,
): StoredPassage {
  return {
    ...place,
    ...{ uuid, text, time, day: null, line: null, kind: "TEXT", labelLength: 0, listDepth: 0, headings: [] },
    ...{ speaker: null, speakerName: null, isFromNote: false },
  };
}

export function noteRowsOf(input: NoteInput, names: PageNames): TiroNoteRows {
  const { workspaceGuid, noteId, time, lines, mentions } = input;
  const rows: TiroNoteRows = { passages: [], subjects: [], outcomes: [], homes: [] };
  const ids = new Map(input.passages.map(({ guid, id }) => [guid, id]));
  let { nextId } = input;
  const placeOf = (guid: string, ordinal: number): Parameters<typeof paragraphOf>[0] => ({
    id: ids.get(guid) ?? nextId++,
    guid,
    noteId,
    ordinal,
  });
  const roles = new Map<StoredPassage, Map<string, number>>();
  const addRole = (passage: StoredPassage, page: string | undefined, role: number): void => {
    const own = roles.get(passage) ?? new Map<string, number>();
    if (page) roles.set(passage, own.set(page, (own.get(page) ?? 0) | role));
  };

  /** By their paragraph's uuid. */
  const turns = new Map<string, StoredPassage[]>();
  const readable = lines.filter((line): line is RecordedLine & { text: string } => line.text !== null);
  const guids = lineGuids(workspaceGuid, noteId, readable);
  for (const [index, line] of readable.entries()) {
    const { uuid, text, speakerName = null, headings = [], items = [], listDepth = 0 } = line;
    const place = placeOf(guids[index] as string, line.ordinal);
    const speaker = (speakerName && names.pageCalled(speakerName)?.guid) ?? null;
    const outcome = outcomeOf(line, names);
    const kind = line.outcome && !outcome ? "TEXT" : (line.kind ?? "TEXT");
    const passage = {
      ...paragraphOf(place, uuid, text, time),
      kind,
      headings,
      items,
      listDepth,
      speaker,
      speakerName,
      isFromNote: true,
    };
    rows.passages.push(passage);
    if (outcome) rows.outcomes.push({ ...outcome, passage: place.id, kind });
    if (uuid) append(turns, uuid, passage);
    for (const page of names.find(text)) addRole(passage, page, NAMED);
    for (const page of names.find([...headings.slice(1), ...items].join("\n"))) addRole(passage, page, ROLE.above);
    addRole(passage, speaker ?? undefined, ROLE.speaker);
  }

  // A mention whose paragraph the note does not give has a passage of its own text.
  const [stored, own] = [new Map(input.passages.map((one) => [one.id, one])), new Map<string, StoredPassage>()];
  const ordinals = new Map(lines.toReversed().map(({ uuid, ordinal }) => [uuid, ordinal]));
  for (const mention of mentions.toSorted((a, b) => b.text.length - a.text.length || compareText(a.text, b.text))) {
    const { uuid, ordinal, guid: oldGuid } = stored.get(mention.passage) as StoredPassage;
    const guid = uuid ? passageGuid(workspaceGuid, noteId, uuid) : oldGuid;
    const spoken = turns.get(uuid ?? "") ?? [];
    const passage =
      spoken.find((turn) => (roles.get(turn)?.get(mention.page) ?? 0) & ROLE.named) ??
      spoken[0] ??
      own.get(guid) ??
      paragraphOf(placeOf(guid, (uuid ? ordinals.get(uuid) : undefined) ?? ordinal), uuid, mention.text, time);
    if (spoken.length === 0) own.set(guid, passage);
    if (passage.text === mention.text) passage.isFromNote = false;
    addRole(passage, mention.page, NAMED);
    rows.homes.push([mention, passage.id]);
  }
  rows.passages.push(...own.values());

  // The note has no list of attendees in its text, so its first paragraph stands for one.
  const [first] = turns.values().next().value ?? [];
  if (first) for (const { name } of input.participants) addRole(first, names.pageCalled(name)?.guid, ROLE.participant);
  for (const [{ id: passage }, pages] of roles)
    for (const [page, bits] of pages) rows.subjects.push({ passage, page, roles: bits });
  return rows;
}

/** Undefined for a task in the wording of someone who turns out to be no person. */
function outcomeOf({ outcome }: RecordedLine, names: PageNames): Omit<WrittenOutcome, "passage" | "kind"> | undefined {
  if (!outcome) return undefined;
  const { isInferred, key } = outcome;
  const owners = outcome.owners.flatMap(({ name, isPerson }) => {
    const page = names.pageCalled(name);
    return page?.isPerson || isPerson ? (page?.name ?? name) : [];
  });
  return isInferred && owners.length === 0 && outcome.owners.length > 0
    ? undefined
    : { isInferred, key, owners: [...new Set(owners)] };
}
