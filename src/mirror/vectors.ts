import type { Passages } from "./passages.ts";
import type { Storage } from "./storage/storage.ts";
import { type Chunk, chunksOf } from "./text/chunks.ts";

/** A direction, scaled so that its largest part is 127. */
export type Vector = Int8Array;

/** A stretch of a note, and the cosine of its vector with another. */
export interface Similar {
  noteId: string;
  first: number;
  last: number;
  similarity: number;
}

/** What is kept of a chunk. `norm` is the length of its vector. */
type StoredChunk = [hash: string, first: number, last: number, norm: number];

interface Row {
  noteId: string;
  chunks: string;
  vectors: Uint8Array;
}

const LACKS_VECTORS =
  "NOT EXISTS (SELECT 1 FROM vectors v INDEXED BY vectorsComplete WHERE v.noteId = notes.noteId AND model = :model AND isComplete = 1)";

/** The vectors of each note's chunks, by model. Adding to them does not move the mirror's revision. */
export class Vectors {
  readonly #storage: Storage;
  readonly #passages: Passages;

  constructor(storage: Storage, passages: Passages) {
    this.#storage = storage;
    this.#passages = passages;
  }

  /** How many notes still lack a vector. */
  countMissing(model: string): number {
    return this.#storage.db.number(`SELECT count(*) FROM notes WHERE ${LACKS_VECTORS}`, { model });
  }

  /** The newest note that lacks a vector, with the chunks that do. */
  nextMissing(model: string): { noteId: string; chunks: Chunk[] } | undefined {
    const sql = `SELECT noteId FROM notes WHERE ${LACKS_VECTORS} ORDER BY recency, noteId LIMIT 1`;
    const [noteId] = this.#storage.db.column<string>(sql, { model });
    if (noteId === undefined) return undefined;
    const stored = this.#read(model, noteId);
    return { noteId, chunks: chunksOf(this.#passages.ofNote(noteId)).filter(({ hash }) => !stored.has(hash)) };
  }

  /** Adds vectors, by their texts' hashes. It keeps only those, old or new, whose text the note has now. */
  put(model: string, noteId: string, added: Map<string, Vector>): void {
    const { db } = this.#storage;
    const known = new Map([...this.#read(model, noteId), ...added]);
    const all = chunksOf(this.#passages.ofNote(noteId));
    const kept = all.flatMap((chunk) =>
      known.has(chunk.hash) ? { ...chunk, vector: known.get(chunk.hash) as Vector } : [],
    );
    const chunks = kept.map(({ hash, first, last, vector }): StoredChunk => [hash, first, last, normOf(vector)]);
    const vectors = Buffer.concat(kept.map(({ vector }) => new Uint8Array(vector)));
    db.run("DELETE FROM vectors WHERE noteId = :noteId AND model = :model", { noteId, model });
    db.run(
      "INSERT INTO vectors SELECT noteId, :model, :isComplete, :chunks, ifnull(:vectors, x'') FROM notes WHERE noteId = :noteId",
      {
        ...{ noteId, model, vectors },
        isComplete: kept.length === all.length,
        chunks: JSON.stringify(chunks),
      },
    );
  }

  /** Drops the vectors whose text has gone, from the notes that `Passages` has marked. */
  sweep(): void {
    const sql = "SELECT model, noteId FROM vectors WHERE isComplete IS NULL";
    for (const { model, noteId } of this.#storage.db.all<{ model: string; noteId: string }>(sql))
      this.put(model, noteId, new Map());
  }

  /** Every chunk of those notes, or of all, the most similar first. */
  compare(model: string, query: Vector, noteIds?: string[]): Similar[] {
    const { db } = this.#storage;
    const among = noteIds ? "AND noteId IN (SELECT value FROM json_each(:noteIds))" : "";
    const rows = db.all<Row>(`SELECT noteId, chunks, vectors FROM vectors WHERE model = :model ${among}`, {
      model,
      noteIds,
    });
    const queryNorm = normOf(query);
    const all = rows.flatMap(({ noteId, chunks, vectors }) => {
      const parts = new Int8Array(vectors.buffer, vectors.byteOffset, vectors.length);
      return db.parse<StoredChunk[]>(chunks).map(([, first, last, norm], nth) => {
        return { noteId, first, last, similarity: dot(query, parts, nth * query.length) / (norm * queryNorm || 1) };
      });
    });
    return all.sort((a, b) => b.similarity - a.similarity);
  }

  #read(model: string, noteId: string): Map<string, Vector> {
    const { db } = this.#storage;
    const row = db.get<Row>("SELECT chunks, vectors FROM vectors WHERE noteId = :noteId AND model = :model", {
      noteId,
      model,
    });
    if (!row) return new Map();
    const [chunks, parts] = [db.parse<StoredChunk[]>(row.chunks), new Int8Array(row.vectors)];
    const size = parts.length / chunks.length;
    return new Map(chunks.map(([hash], nth) => [hash, parts.subarray(nth * size, (nth + 1) * size)]));
  }
}

export function toVector(numbers: number[]): Vector {
  const largest = numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0) || 1;
  return Int8Array.from(numbers, (number) => Math.round((127 * number) / largest));
}

function normOf(vector: Vector): number {
  return Math.round(Math.sqrt(dot(vector, vector, 0)) * 10) / 10;
}

function dot(vector: Vector, others: Int8Array, offset: number): number {
  let sum = 0;
  for (let index = 0; index < vector.length; index++)
    sum = (sum + (vector[index] as number) * (others[offset + index] as number)) | 0;
  return sum;
}
