import { isGateError, isWikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import { Job } from "./job.ts";
import { type Ask, backgroundPayer } from "./rest/client.ts";
import { repliesOf } from "./rest/paging.ts";
import type { Paragraph } from "./rest/wire.ts";
import type { Upstream } from "./upstream.ts";
import { NoteWriter } from "./write/notes.ts";

/** After this many failures in a row, the route is left alone for a while. */
const FAILURES_IN_A_ROW = 8;
const REST_MS = 60_000;

/** The outcome of the last listing of notes. */
interface NoteListing {
  at: number;
  /** Why Tiro gave none. */
  refusal?: string;
}

/**
 * Reads Tiro's notes, for their titles, participants and other paragraphs. Their routes lie outside the wiki and need a
 * scope of their own, so a refusal here costs nothing else, and a failure here is no sign of an outage.
 */
export class NoteSync {
  readonly job = new Job();
  readonly #upstream: Upstream;
  readonly #writer: NoteWriter;
  /** When each note that Tiro did not give may be asked for again. */
  readonly #retryAt = new Map<string, number>();
  #failures = { count: 0, lastAt: 0 };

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
    if (refused > 0) return `Tiro refused or failed to give ${refused} of ${listed} notes, ${rest}`;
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

  /** A note that Tiro did not give, and that is worth asking for again. */
  nextRefused(except: string[]): string | undefined {
    const { listedNotes } = this.#upstream.mirror;
    if (this.#isFailing || listedNotes.counts().refused === 0) return undefined;
    return listedNotes.refused().find((guid) => (this.#retryAt.get(guid) ?? 0) <= now() && !except.includes(guid));
  }

  /** Reads one listed note, and ties it if it can. One that fails its last try counts as refused. */
  async read(guid: string, ask: Ask, isLastTry: boolean): Promise<void> {
    const { client, mirror, settings } = this.#upstream;
    const listed = mirror.listedNotes.get(guid);
    if (!listed) return;
    let paragraphs: Paragraph[] | undefined;
    try {
      if (!this.#isFailing) paragraphs = await this.#paragraphsOf(guid, ask);
    } catch (error) {
      const isFault = isWikiError(error, "UPSTREAM_UNAVAILABLE") && !client.outage.isOn;
      if (isFault) this.#failures = { count: this.#failures.count + 1, lastAt: now() };
      if (isFault ? !isLastTry : !isRefusal(error)) throw error;
      this.#retryAt.set(guid, now() + (isFault ? REST_MS : Math.max(REST_MS, settings.maxAgeMs)));
    }
    mirror.retired.throwIfAborted();
    mirror.write(() => this.#writer.take(listed, paragraphs));
  }

  async #paragraphsOf(guid: string, ask: Ask): Promise<Paragraph[]> {
    const { client, routes } = this.#upstream;
    const paragraphs: Paragraph[] = [];
    const replies = repliesOf("notes/{guid}/paragraphs", (cursor) =>
      client.get(routes.paragraphs(guid, cursor), { ...ask, isSuspect: true }),
    );
    for await (const { data } of replies) paragraphs.push(...data);
    this.#failures.count = 0;
    return paragraphs;
  }

  get #isFailing(): boolean {
    return this.#failures.count >= FAILURES_IN_A_ROW && now() - this.#failures.lastAt < REST_MS;
  }

  get #listing(): NoteListing | undefined {
    return this.#upstream.mirror.state<NoteListing>("notes");
  }

  async #list(): Promise<void> {
    const { client, routes, mirror } = this.#upstream;
    const listing: NoteListing = { at: now() };
    const ask = {
      payer: backgroundPayer(mirror.retired),
      priority: "listing",
      notBefore: listing.at,
      isSuspect: true,
    } as const;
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
      // While no note is tied, nothing is lost by going on without them until the next listing.
      const isFault = isWikiError(error, "UPSTREAM_UNAVAILABLE") && !client.outage.isOn;
      if (!isRefusal(error) && !(isFault && mirror.listedNotes.counts().tied === 0)) throw error;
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
