import { hash } from "node:crypto";
import { countOnce } from "../primitives/lists.ts";
import { type Passage, ROLE } from "./model.ts";
import type { Outcomes } from "./outcomes.ts";
import type { Value } from "./storage/database.ts";
import type { Storage } from "./storage/storage.ts";
import { indexedForm } from "./text/search.ts";

export interface StoredPassage extends Passage {
  /** Tiro's, for the paragraph. */
  uuid: string | null;
  /** The text of the list items above it. A search sees these as it sees its headings. They are only indexed. */
  items?: string[];
}

export interface Subject {
  passage: number;
  page: string;
  /** The bits of `ROLE`. */
  roles: number;
}

const COLUMNS = [
  ...["id", "guid", "noteId", "ordinal", "line", "kind", "labelLength", "time", "speaker", "isFromNote", "uuid"],
  ...["headings", "listDepth", "day", "speakerName", "text"],
] as Exclude<keyof StoredPassage, "items" | "outcome">[];
const SELECTED = `${COLUMNS.map((column) => `p.${column}`)},
  iif(p.kind <> 'TEXT', (SELECT json_object('isInferred', json(iif(isInferred, 'true', 'false')), 'owners', json(owners),
    'closedBy', closedBy) FROM outcomes WHERE passage = p.id), NULL) AS outcome`;
/** By stems, and by words as they were written. */
export const TEXT_INDEXES = ["passageText", "passageWords"] as const;
const IDS = "(SELECT value FROM json_each(:ids))";

/** Short, since agents read and repeat it, and unique across workspaces, since clients cache by it. */
export function passageGuid(workspaceGuid: string, noteId: string, key: string): string {
  return hash("sha256", `${workspaceGuid}\n${noteId}\n${key}`, "base64url").slice(0, 16);
}

/** The ids of a Tiro note's passages. A paragraph's first turn has the paragraph's, and a block of the summary goes by its text. */
export function lineGuids(
  workspaceGuid: string,
  noteId: string,
  lines: Pick<StoredPassage, "uuid" | "text">[],
): string[] {
  const counts = new Map<string, number>();
  return lines.map(({ uuid, text }) => {
    const key = uuid || `summary ${text}`;
    const nth = countOnce(counts, key);
    return passageGuid(workspaceGuid, noteId, nth === 0 ? key : `${key} ${nth}`);
  });
}

function storedValues(passage: StoredPassage): Value[] {
  return COLUMNS.map((column) => (column === "headings" ? JSON.stringify(passage.headings) : passage[column]));
}

function indexedValues({ id, kind, text, headings, items = [] }: StoredPassage): Value[] {
  const [own, above] = [indexedForm(text), indexedForm([...headings, ...items].join("\n"))];
  return kind === "HEADING" || kind === "PROPERTY" ? [id, null, above, own] : [id, own, above, null];
}

/** Passages one at a time, with their text index and their subjects. `PassageSearch` finds them. */
export class Passages {
  readonly #storage: Storage;
  readonly #outcomes: Outcomes;

  constructor(storage: Storage, outcomes: Outcomes) {
    this.#storage = storage;
    this.#outcomes = outcomes;
  }

  /** In the order of `ids`. */
  get(ids: number[]): StoredPassage[] {
    return this.#select(
      `SELECT ${SELECTED} FROM json_each(:ids) j CROSS JOIN passages p ON p.id = j.value ORDER BY j.key`,
      { ids },
    );
  }

  ofNote(noteId: string): StoredPassage[] {
    return this.#select(`SELECT ${SELECTED} FROM passages p WHERE noteId = :noteId ORDER BY ordinal, id`, { noteId });
  }

  /** Where the passage with that guid lies in a note. */
  ordinalOf(noteId: string, guid: string): number | undefined {
    const sql = "SELECT ordinal FROM passages WHERE noteId = :noteId AND guid = :guid";
    return this.#storage.db.column<number>(sql, { noteId, guid })[0];
  }

  /** The id of a Tiro note's passage that has that guid or that uuid. */
  idOfParagraph(noteId: string, guid: string, uuid: string | null): number | undefined {
    return this.#storage.db.column<number>(
      `SELECT id FROM passages WHERE guid = :guid AND line IS NULL
       UNION ALL SELECT id FROM passages WHERE uuid = :uuid AND +noteId = :noteId LIMIT 1`,
      { noteId, guid, uuid },
    )[0];
  }

  /** The notes in which a mention has one of these paragraph uuids. */
  notesMentioning(uuids: string[]): string[] {
    return this.#storage.db.column(
      `SELECT DISTINCT noteId FROM passages p WHERE uuid IN (SELECT value FROM json_each(:uuids))
         AND EXISTS (SELECT 1 FROM mentions WHERE passage = p.id)`,
      { uuids },
    );
  }

  /** The guids of the pages that a passage names. */
  pagesNamedIn(passage: number): string[] {
    return this.#storage.db.column(
      `SELECT page FROM subjects JOIN pages ON guid = page WHERE passage = :passage AND roles & ${ROLE.named}
       ORDER BY sortKey`,
      { passage },
    );
  }

  /** The first id that no passage has. */
  nextId(): number {
    return this.#storage.db.number("SELECT max(id) FROM passages") + 1;
  }

  /** A passage takes the place of one with the same id. The index is fastest when given many at once. */
  put(passages: StoredPassage[]): void {
    if (passages.length === 0) return;
    const { db } = this.#storage;
    this.#storage.change();
    db.put("passages", COLUMNS, passages.map(storedValues));
    this.#markVectors(passages.map(({ id }) => id));
    const indexed = passages.map(indexedValues);
    for (const index of TEXT_INDEXES) db.replace(index, ["rowid", "text", "headings", "label"], indexed);
  }

  putSubjects(subjects: Subject[]): void {
    const rows = subjects.map(({ passage, page, roles }) => [passage, page, roles]);
    this.#storage.db.put("subjects", ["passage", "page", "roles"], rows);
  }

  /** Takes away what these passages are about, and what kind of outcome they are, before both are written anew. */
  strip(ids: number[]): void {
    this.#outcomes.remove(ids);
    this.#storage.db.run(`DELETE FROM subjects WHERE passage IN ${IDS}`, { ids });
  }

  /** Drops `page` as a subject of each of those passages in which it no longer has a mention. */
  dropSubject(page: string, ids: number[]): void {
    this.#storage.db.run(
      `DELETE FROM subjects WHERE page = :page AND passage IN ${IDS}
         AND NOT EXISTS (SELECT 1 FROM mentions m WHERE m.passage = subjects.passage AND +m.page = :page)`,
      { page, ids },
    );
  }

  /** Gives all of a note's passages one time. */
  redate(noteId: string, time: number | null): void {
    this.#storage.db.run("UPDATE passages SET time = :time WHERE noteId = :noteId", { noteId, time });
  }

  /** Removes the passages, with their mentions. */
  remove(ids: number[]): void {
    if (ids.length === 0) return;
    const { db } = this.#storage;
    this.#storage.change();
    for (const page of db.column<string>(`DELETE FROM mentions WHERE passage IN ${IDS} RETURNING page`, { ids })) {
      this.#storage.forgetPage(page);
    }
    this.#markVectors(ids);
    this.strip(ids);
    db.run(`DELETE FROM layouts WHERE passage IN ${IDS}`, { ids });
    for (const index of TEXT_INDEXES) db.run(`DELETE FROM ${index} WHERE rowid IN ${IDS}`, { ids });
    db.run(`DELETE FROM passages WHERE id IN ${IDS}`, { ids });
  }

  /** Has the vectors of these passages' notes looked over before the transaction ends. */
  #markVectors(ids: number[]): void {
    this.#storage.db.run(
      `UPDATE vectors SET isComplete = NULL WHERE isComplete IS NOT NULL AND EXISTS (SELECT 1 FROM vectors)
         AND noteId IN (SELECT noteId FROM passages WHERE id IN ${IDS})`,
      { ids },
    );
  }

  #select(sql: string, parameters: Record<string, string | null | number[]>): StoredPassage[] {
    const { db } = this.#storage;
    type Columns = Omit<StoredPassage, "headings" | "outcome"> & { headings: string; outcome: string | null };
    return db.all<Columns>(sql, parameters).map((row) => ({
      ...row,
      headings: db.parse(row.headings),
      isFromNote: !!row.isFromNote,
      outcome: row.outcome === null ? undefined : db.parse(row.outcome),
    }));
  }
}
