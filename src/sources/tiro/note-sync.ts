import { isGateError, isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import { Job } from "./job.ts";
import { type Ask, backgroundPayer } from "./rest/client.ts";
import { repliesOf } from "./rest/paging.ts";
import type { Paragraph } from "./rest/wire.ts";
import type { Upstream } from "./upstream.ts";
import { NoteWriter } from "./write/notes.ts";

/** The outcome of the last listing of notes. */
interface NoteListing {
  at: number;
  /** Why Tiro gave none. */
  refusal?: string;
}

/**
 * Reads Tiro's notes, for their titles, participants and other paragraphs. Their routes lie outside the wiki and need a
 * scope of their own, so a refusal here costs nothing else.
 */
export class NoteSync {
  readonly job = new Job();
  readonly #upstream: Upstream;
  readonly #writer: NoteWriter;

  constructor(upstream: Upstream) {
    this.#upstream = upstream;
    this.#writer = new NoteWriter(upstream.mirror, upstream.guid);
  }

  /** When the last listing of notes began. Without whole notes, none is ever needed. */
  get listedAt(): number {
    return this.#upstream.settings.wholeNotes ? (this.#listing?.at ?? -Infinity) : Infinity;
  }

  /** Why the mirror holds less of the notes than was asked for, if it does. */
  get shortfall(): string | undefined {
    const { listed, due, tied, refused } = this.#upstream.mirror.listedNotes.counts();
    const rest = "so only their paragraphs that name a page are here.";
    if (this.#listing?.refusal) return `Tiro did not list the notes, ${rest} ${this.#listing.refusal}`;
    if (refused > 0) return `Tiro refused ${refused} of ${listed} notes, ${rest}`;
    const isUntied = this.#listing && due === 0 && tied === 0 && this.#upstream.mirror.stats.total("notes") > 0;
    return isUntied ? `None of Tiro's notes could be tied to a mention, ${rest}` : undefined;
  }

  /** Returns once there is a listing of notes that began at or after `notBefore`. */
  async ensureListed(notBefore: number): Promise<void> {
    while (this.listedAt < notBefore) {
      this.job.start(() => this.#list());
      await this.job.done();
    }
  }

  /** Reads one listed note, and ties it if it can. */
  async read(guid: string, ask: Ask): Promise<void> {
    const { client, routes, mirror } = this.#upstream;
    const listed = mirror.listedNotes.get(guid);
    if (!listed) return;
    let paragraphs: Paragraph[] | undefined = [];
    try {
      const replies = repliesOf("notes/{guid}/paragraphs", (cursor) =>
        client.get(routes.paragraphs(guid, cursor), ask),
      );
      for await (const { data } of replies) paragraphs.push(...data);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      paragraphs = undefined;
    }
    mirror.retired.throwIfAborted();
    mirror.write(() => this.#writer.take(listed, paragraphs));
  }

  get #listing(): NoteListing | undefined {
    return this.#upstream.mirror.state<NoteListing>("notes");
  }

  async #list(): Promise<void> {
    const { client, routes, mirror } = this.#upstream;
    const listing: NoteListing = { at: now() };
    const ask = { payer: backgroundPayer(mirror.retired), priority: "listing", notBefore: listing.at } as const;
    try {
      const replies = repliesOf("notes", (cursor) =>
        this.job.patiently(mirror.retired, () => client.get(routes.notes(cursor), ask)),
      );
      for await (const { data } of replies) {
        mirror.write(() => {
          for (const note of data) mirror.listedNotes.see(note, listing.at);
        });
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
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
}

function isRefusal(error: unknown): boolean {
  return isGateError(error) || isWikiError(error, "FORBIDDEN", "NOT_FOUND", "BAD_USER_INPUT", "UPSTREAM_CONTRACT");
}
