import { isGateError, isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import { type Ask, backgroundRequester } from "./rest/client.ts";
import { repliesOf } from "./rest/paging.ts";
import type { Paragraph } from "./rest/wire.ts";
import type { TiroWiki } from "./wiki.ts";
import { TieWriter } from "./write/ties.ts";

/** After this many failures in a row, the background leaves the route alone for a while. */
const FAILURES_IN_A_ROW = 8;
const REST_MS = 60_000;

/** The outcome of the last listing of notes. */
interface NoteListing {
  at: number;
  /** Why Tiro gave none. */
  refusal?: string;
}

/**
 * Fetches Tiro's notes, for their titles, participants and other paragraphs. Their routes lie outside the wiki and need a
 * scope of their own, so a refusal here costs nothing else, and a failure here is no sign of an outage.
 */
export class NoteFetcher {
  readonly #wiki: TiroWiki;
  readonly #writer: TieWriter;
  #failures = { count: 0, lastAt: 0 };

  constructor(wiki: TiroWiki) {
    this.#wiki = wiki;
    this.#writer = new TieWriter(wiki.mirror, wiki.guid);
  }

  /** When the last listing of notes began. 0 is never. Without whole notes, none is ever needed. */
  get listedAt(): number {
    return this.#wiki.settings.wholeNotes ? (this.#listing?.at ?? 0) : Infinity;
  }

  /** Why the mirror holds less of the notes than was asked for, if it does. */
  get shortfall(): string | undefined {
    const { listedNotes, work, stats } = this.#wiki.mirror;
    const { listed, tied, refused } = listedNotes.counts();
    const rest = "so only their paragraphs that name a page are here.";
    if (this.#listing?.refusal) return `Tiro did not list the notes, ${rest} ${this.#listing.refusal}`;
    if (refused > 0) return `Tiro refused or failed to give ${refused} of ${listed} notes, ${rest}`;
    const isUntied = this.#listing && work.count("note") === 0 && tied === 0 && stats.total("notes") > 0;
    return isUntied ? `None of Tiro's notes could be tied to a mention, ${rest}` : undefined;
  }

  async list(): Promise<void> {
    const { client, routes, mirror, sync } = this.#wiki;
    const listing: NoteListing = { at: now() };
    const requester = backgroundRequester(mirror.retired);
    const ask = { requester, priority: "listing", notBefore: listing.at, isSuspect: true } as const;
    try {
      const replies = repliesOf("notes", (cursor) =>
        sync.queue.whenBudgetAllows(() => client.get(routes.notes(cursor), ask)),
      );
      for await (const { data } of replies) {
        mirror.write(() => {
          for (const note of data) mirror.listedNotes.see(note, listing.at);
        });
      }
    } catch (error) {
      // While no note is tied, nothing is lost by going on without them until the next listing.
      if (!isRefusal(error) && !(this.#isFault(error) && mirror.listedNotes.counts().tied === 0)) throw error;
      listing.refusal = (error as Error).message;
    }
    mirror.retired.throwIfAborted();
    mirror.write(() => {
      for (const noteId of mirror.listedNotes.removeUnseen(listing.refusal ? Infinity : listing.at))
        this.#writer.untie(noteId);
      if (!this.#listing || this.#listing.refusal !== listing.refusal) mirror.change();
      mirror.setState("notes", listing);
    });
  }

  /** Reads one listed note, and ties it if it can. One that Tiro refuses loses its tie. */
  async read(guid: string, ask: Ask): Promise<void> {
    const { client, routes, mirror, settings } = this.#wiki;
    const startedAt = now();
    const paragraphs: Paragraph[] = [];
    try {
      const replies = repliesOf("notes/{guid}/paragraphs", (cursor) =>
        client.get(routes.paragraphs(guid, cursor), { ...ask, notBefore: startedAt, isSuspect: true }),
      );
      for await (const { data } of replies) paragraphs.push(...data);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return this.#giveUp(guid, startedAt, Math.max(REST_MS, settings.ttl.part));
    }
    this.#failures.count = 0;
    mirror.retired.throwIfAborted();
    mirror.write(() => {
      this.#writer.take(guid, startedAt, paragraphs);
      mirror.work.finish({ kind: "oldNote", id: guid });
    });
  }

  /** `read`, but a note that keeps failing is put off, so that it does not keep the sync from being complete. */
  async readInBackground(guid: string, ask: Ask, isLastTry: boolean): Promise<void> {
    if (!this.#wiki.mirror.listedNotes.get(guid)) return;
    const { count, lastAt } = this.#failures;
    if (count >= FAILURES_IN_A_ROW && now() - lastAt < REST_MS) return this.#postpone(guid);
    try {
      await this.read(guid, ask);
    } catch (error) {
      if (!this.#isFault(error)) throw error;
      this.#failures = { count: this.#failures.count + 1, lastAt: now() };
      if (!isLastTry) throw error;
      this.#postpone(guid);
    }
  }

  /** A note that is only old keeps its text, which is confirmed before it is served. Any other counts as refused. */
  #postpone(guid: string): void {
    const { mirror } = this.#wiki;
    const { noteId, readAt = 0, changedAt = 0 } = mirror.listedNotes.get(guid) ?? {};
    const isOnlyOld = noteId && readAt >= changedAt && !mirror.work.get({ kind: "note", id: guid });
    if (isOnlyOld) mirror.write(() => mirror.work.add({ kind: "oldNote", id: guid }, { dueAt: now() + REST_MS }));
    else this.#giveUp(guid, now(), REST_MS);
  }

  #giveUp(guid: string, askedAt: number, retryMs: number): void {
    const { mirror } = this.#wiki;
    mirror.retired.throwIfAborted();
    mirror.write(() => {
      this.#writer.take(guid, askedAt, undefined);
      mirror.work.add({ kind: "oldNote", id: guid }, { dueAt: now() + retryMs });
    });
  }

  /** These routes have failed, while Tiro as a whole has not. */
  #isFault(error: unknown): boolean {
    return isWikiError(error, "UPSTREAM_UNAVAILABLE") && !this.#wiki.client.breaker.isOpen;
  }

  get #listing(): NoteListing | undefined {
    return this.#wiki.mirror.state<NoteListing>("notes");
  }
}

function isRefusal(error: unknown): boolean {
  return isGateError(error) || isWikiError(error, "FORBIDDEN", "NOT_FOUND", "BAD_USER_INPUT", "UPSTREAM_CONTRACT");
}
