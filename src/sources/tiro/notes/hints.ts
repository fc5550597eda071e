// What a webhook's event does to a mirror. It only puts things out of date: Tiro is then asked how they are.
import { now } from "../../../primitives/clock.ts";
import { REPLY_LIMIT } from "../rest/routes.ts";
import { NOTE_LIST } from "../sync/sync.ts";
import type { TiroWiki } from "../wiki.ts";

export interface Hint {
  workspaceGuid: string | undefined;
  noteGuid: string;
  isDeleted: boolean;
}

/** However many events come, listings take no more than a call in this time. */
const MS_PER_LISTING_CALL = 2000;

/** The work that it adds is background work, so it keeps to that share of the budget, and repeats cost nothing. */
export function takeHint({ guid, mirror, settings, noteList, sync }: TiroWiki, hint: Hint): void {
  const { listedNotes, mentions, reads, work } = mirror;
  if (!settings.wholeNotes || mirror.isRetired || noteList.listedAt === 0) return;
  const note = listedNotes.get(hint.noteGuid);
  if (!note && hint.workspaceGuid !== guid) return;
  mirror.write(() => {
    const time = now();
    noteList.hintedAt = time;
    if (note) listedNotes.doubt(note, time, "hintedNote");
    // Its mentions would otherwise go on giving its text until the next check.
    const pages = hint.isDeleted && note?.noteId ? mentions.ofNote(note.noteId).map(({ page }) => page) : [];
    for (const id of new Set(pages)) {
      reads.doubt(id, time);
      work.add({ kind: "hintedPage", id });
    }
    const calls = Math.ceil((listedNotes.counts().listed + 1) / REPLY_LIMIT);
    const listedAt = sync.queue.running(NOTE_LIST)?.startedAt ?? noteList.listedAt;
    work.add(NOTE_LIST, { dueAt: Math.max(time, listedAt + calls * MS_PER_LISTING_CALL) });
  });
}
