// Decisions and tasks, and what later notes make of them.
import { append } from "../primitives/lists.ts";
import type { PassageKind } from "./model.ts";
import type { Storage } from "./storage/storage.ts";

/** A decision or a task, as its own note has it. */
export interface WrittenOutcome {
  passage: number;
  kind: PassageKind;
  isInferred: boolean;
  owners: string[];
  /** Shared by the passages that say the same. Null where no other can. */
  key: string | null;
}

/** One of the passages with a key. */
interface Occurrence {
  id: number;
  key: string;
  noteId: string;
  time: number | null;
  written: PassageKind;
  kind: PassageKind;
  closedBy: number | null;
}

export class Outcomes {
  readonly #storage: Storage;
  /** The keys whose passages this transaction has changed. */
  readonly #unsettled = new Set<string>();

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  put(outcomes: WrittenOutcome[]): void {
    const rows = outcomes.map(({ passage, kind, isInferred, owners, key }) => {
      if (key) this.#unsettled.add(key);
      return [passage, kind, isInferred, JSON.stringify(owners), key];
    });
    this.#storage.db.put("outcomes", ["passage", "kind", "isInferred", "owners", "key"], rows);
  }

  remove(ids: number[]): void {
    const sql = "DELETE FROM outcomes WHERE passage IN (SELECT value FROM json_each(:ids)) RETURNING key";
    for (const key of this.#storage.db.column<string | null>(sql, { ids })) if (key) this.#unsettled.add(key);
  }

  /** Gives each passage whose key has changed the kind that follows from the next note to say the same. */
  settle(): void {
    if (this.#unsettled.size === 0) return;
    const { db } = this.#storage;
    const occurrences = db.all<Occurrence>(
      `SELECT p.id, o.key, noteId, time, o.kind AS written, p.kind, closedBy
       FROM json_each(:keys) j CROSS JOIN outcomes o ON o.key = j.value CROSS JOIN passages p ON p.id = o.passage
       WHERE EXISTS (SELECT 1 FROM outcomes other WHERE other.key = o.key AND other.passage <> o.passage) OR p.kind <> o.kind
       ORDER BY time, o.kind = 'DONE_TASK', (SELECT -min(rank) FROM meetings m WHERE m.noteId = p.noteId), noteId, ordinal`,
      { keys: [...this.#unsettled] },
    );
    this.#unsettled.clear();
    const histories = new Map<string, Occurrence[]>();
    for (const occurrence of occurrences) append(histories, occurrence.key, occurrence);
    for (const history of histories.values()) {
      let [next, previous]: (Occurrence | undefined)[] = [];
      for (const one of history.reverse()) {
        // One note that says a thing twice at one meeting does not overtake itself.
        if (previous && (previous.noteId !== one.noteId || previous.time !== one.time)) next = previous;
        previous = one;
        this.#update(one, fateOf(one, next));
      }
    }
  }

  #update({ id, ...old }: Occurrence, { kind, closedBy }: Pick<Occurrence, "kind" | "closedBy">): void {
    const { db } = this.#storage;
    if (kind !== old.kind) db.run("UPDATE passages SET kind = :kind WHERE id = :id", { id, kind });
    if (closedBy !== old.closedBy)
      db.run("UPDATE outcomes SET closedBy = :closedBy WHERE passage = :id", { id, closedBy });
  }
}

function fateOf({ written, time }: Occurrence, next: Occurrence | undefined): Pick<Occurrence, "kind" | "closedBy"> {
  if (written === "OPEN_TASK" && next?.written === "DONE_TASK") return { kind: "DONE_TASK", closedBy: next.id };
  // A task of a checklist is done anew each time.
  const isRepeated = next?.written === written && (written !== "DONE_TASK" || next.time === time);
  return { kind: isRepeated ? "TEXT" : written, closedBy: null };
}
