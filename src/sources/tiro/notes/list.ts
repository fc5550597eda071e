import type { ListedNote } from "../../../mirror/tiro/listed-notes.ts";
import { now } from "../../../primitives/clock.ts";
import { backgroundRequester } from "../rest/client.ts";
import { repliesOf } from "../rest/paging.ts";
import type { TiroWiki } from "../wiki.ts";
import { isFault, isRefusal } from "./failures.ts";

/** The outcome of the last listing of notes. */
export interface NoteListing {
  at: number;
  /** Why Tiro gave none. */
  refusal?: string;
}

/** Tiro's list of notes, which gives their titles and participants, and shows which have changed or gone. */
export class NoteList {
  /** When a webhook last told of a change. A listing that began before then may lack it. */
  hintedAt = 0;
  readonly #wiki: TiroWiki;

  constructor(wiki: TiroWiki) {
    this.#wiki = wiki;
  }

  get last(): NoteListing | undefined {
    return this.#wiki.mirror.state<NoteListing>("notes");
  }

  /** When the last listing began. 0 is never. Without whole notes, none is ever needed. */
  get listedAt(): number {
    return this.#wiki.settings.wholeNotes ? (this.last?.at ?? 0) : Infinity;
  }

  /** Why the mirror holds less of the notes' paragraphs than was asked for, if it does. */
  get shortfall(): string | undefined {
    const { listed, refused } = this.#wiki.mirror.listedNotes.counts();
    const rest = "so only their paragraphs that name a page are here.";
    if (this.last?.refusal) return `Tiro did not list the notes, ${rest} ${this.last.refusal}`;
    return refused > 0 ? `Tiro refused or failed to give ${refused} of ${listed} notes, ${rest}` : undefined;
  }

  async read(): Promise<void> {
    const { client, routes, mirror, sync } = this.#wiki;
    const listing: NoteListing = { at: now() };
    const requester = backgroundRequester(mirror.retired);
    const ask = { requester, priority: "listing", notBefore: listing.at, isSuspect: true } as const;
    try {
      const replies = repliesOf("notes", (cursor) =>
        sync.queue.whenBudgetAllows(() => client.get(routes.notes(cursor), ask)),
      );
      for await (const { data } of replies) this.see(data, listing.at);
    } catch (error) {
      // While no note has been read, nothing is lost by going on without them until the next listing.
      const isHarmless = isFault(error, client) && mirror.reads.oldest("notes") === Infinity;
      if (!isRefusal(error) && !isHarmless) throw error;
      listing.refusal = (error as Error).message;
    }
    mirror.retired.throwIfAborted();
    this.end(listing);
    this.#wiki.shared?.offer({ kind: "noteList", guid: "" });
  }

  see(notes: ListedNote[], time: number): void {
    const { mirror } = this.#wiki;
    mirror.write(() => {
      for (const note of notes) mirror.listedNotes.see(note, time);
    });
  }

  /** Removes the notes that the listing did not hold. */
  end(listing: NoteListing): void {
    const { mirror, writer } = this.#wiki;
    mirror.write(() => {
      if (listing.at < (this.last?.at ?? 0)) return;
      for (const { shownAs } of mirror.listedNotes.removeUnseen(listing.refusal ? Infinity : listing.at))
        if (shownAs) writer.notes.rewrite(shownAs);
      if (!this.last || this.last.refusal !== listing.refusal) mirror.change();
      mirror.setState("notes", listing);
    });
  }
}
