import { posix } from "node:path";
import { whereOf } from "./list.ts";
import type { PassageKind } from "./model.ts";
import { IS_BARE, type PassageFilter, selectionOf } from "./passage-filter.ts";
import type { Parameters } from "./storage/database.ts";
import type { Storage } from "./storage/storage.ts";
import { isUnspaced, wordsOf } from "./text/fold.ts";
import { parseBatch } from "./ties.ts";

const MAX_TITLED = 20;

/** What ranking needs to know of a passage, without its text. */
export interface Outline {
  id: number;
  noteId: string;
  ordinal: number;
  length: number;
  kind: PassageKind;
  listDepth: number;
  time: number | null;
  speaker: string | null;
  /** What stands before a colon at its start, which may be the name of a speaker who has no page. */
  label: string;
  isBare: boolean;
}

/** The passages of one note from one ordinal to another, both included. */
export type Range = [noteId: string, from: number, to: number];

/**
 * Lists of passages' ids, which a question's ranking combines. Each comes as one JSON value, since the binding takes ten
 * times as long to hand over a row.
 */
export class Postings {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** The passages with ids in that range that match an FTS5 query. */
  matching(query: string, [from, to]: [number, number]): number[] {
    return this.#json(
      `SELECT json_group_array(rowid) FROM passageText(:query)
       WHERE rowid BETWEEN CAST(:from AS INTEGER) AND CAST(:to AS INTEGER)`,
      { query, from, to },
    );
  }

  /** Those that are out of date are among them, as in a list of passages. */
  passing(filter: PassageFilter): number[] {
    const { id, from, where, parameters } = selectionOf(filter, "passages", this.#storage.zone);
    return this.#json(`SELECT json_group_array(${id}) FROM ${from} ${whereOf(where)}`, parameters);
  }

  /** The passages of the notes that have a folded word in their title or their file's name, unless very many do. */
  titled(word: string): number[] {
    const titles = this.#storage.recall("titles", () =>
      this.#json<string[]>("SELECT json_group_array(json_array(noteId, note ->> 'title', path)) FROM notes", {}).map(
        ([noteId, title, path]) => [noteId, ` ${wordsOf(`${title ?? ""} ${posix.parse(path ?? "").name}`).join(" ")} `],
      ),
    );
    const sought = isUnspaced(word) ? word : ` ${word} `;
    const notes = titles.filter(([, words]) => words?.includes(sought));
    return notes.length > MAX_TITLED ? [] : notes.flatMap(([noteId]) => this.passing({ noteId }));
  }

  decisions(): number[] {
    return this.#storage.recall("decisions", () => this.passing({ kind: "DECISION" }));
  }

  /** Of those passages, or of all. */
  newest(ids: number[] | undefined, limit: number): number[] {
    const from = ids ? "json_each(:ids) j CROSS JOIN passages p ON p.id = j.value" : "passages p";
    const sql = `SELECT json_group_array(id) FROM (
      SELECT p.id FROM ${from} ORDER BY recency, noteId, ordinal LIMIT :limit)`;
    return this.#json(sql, { ids, limit });
  }

  notesOf(ids: number[]): string[] {
    const sql =
      "SELECT json_group_array(DISTINCT noteId) FROM json_each(:ids) j CROSS JOIN passages p ON p.id = j.value";
    return this.#json(sql, { ids });
  }

  /** Where each of these passages lies, as a range of one. */
  placesOf(ids: number[]): Range[] {
    const sql =
      "SELECT json_group_array(json_array(noteId, ordinal, ordinal)) FROM json_each(:ids) j CROSS JOIN passages p ON p.id = j.value";
    return this.#json(sql, { ids });
  }

  /** The passages in those ranges, a range at a time and each in its note's order. */
  outlines(ranges: Range[]): Outline[] {
    type Row = [number, number, number, number, PassageKind, number, number | null, string | null, string, number];
    const rows = this.#json<Row>(
      `SELECT json_group_array(json_array(j.key, p.id, ordinal, length(text), kind, listDepth, CAST(time AS INTEGER), speaker,
         iif(speaker IS NULL, ifnull(speakerName, substr(text, 1, max(0, instr(substr(text, 1, 40), ':') - 1))), ''), ${IS_BARE}))
       FROM json_each(:ranges) j CROSS JOIN passages p
       ON noteId = j.value ->> 0 AND ordinal BETWEEN j.value ->> 1 AND j.value ->> 2`,
      { ranges },
    );
    return rows.map(([range, id, ordinal, length, kind, listDepth, time, speaker, label, isBare]) => {
      return {
        id,
        noteId: ranges[range]?.[0] ?? "",
        ordinal,
        length,
        kind,
        listDepth,
        time,
        speaker,
        label,
        isBare: !!isBare,
      };
    });
  }

  #json<Item>(sql: string, parameters: Parameters): Item[] {
    return parseBatch(this.#storage.db.column<string>(sql, parameters)[0] ?? "[]");
  }
}
