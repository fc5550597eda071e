import type { NoteReading, RecordedLine, StoredListedNote } from "../../../mirror/tiro/listed-notes.ts";
import { now } from "../../../primitives/clock.ts";
import { parseTime } from "../../../primitives/time.ts";
import type { Answer, Ask } from "../rest/client.ts";
import { repliesOf } from "../rest/paging.ts";
import type { Call } from "../rest/routes.ts";
import type { Paragraph } from "../rest/wire.ts";
import type { TiroWiki } from "../wiki.ts";
import { isFault, isRefusal } from "./failures.ts";

/** After this many failures in a row, the background leaves the route alone for a while. */
const FAILURES_IN_A_ROW = 8;
const REST_MS = 60_000;

type Part = NoteReading["part"];
type Get = <Data>(call: Call<Data>) => Promise<Answer<Data>>;

/** The task that asks again for a part that Tiro did not give. */
const RETRIES = { paragraphs: "oldNote", summary: "summary" } as const;

/** Fetches one part of listed notes: their paragraphs, or their summaries. */
export class NoteFetcher {
  readonly #wiki: TiroWiki;
  readonly #part: Part;
  #failures = { count: 0, lastAt: 0, isRefused: false };

  constructor(wiki: TiroWiki, part: Part) {
    this.#wiki = wiki;
    this.#part = part;
  }

  /** What Tiro refuses is taken out of the mirror. */
  async read(guid: string, ask: Ask): Promise<void> {
    const { client, mirror } = this.#wiki;
    const [note, readAt] = [mirror.listedNotes.get(guid), now()];
    if (!note) return;
    const get: Get = (call) => client.get(call, { ...ask, notBefore: readAt, isSuspect: true });
    try {
      const lines = await (this.#part === "summary" ? this.#summary(note, get) : this.#paragraphs(note, get));
      this.#failures.count = 0;
      this.#take(guid, readAt, lines);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // One note's paragraphs may be private. Where summary after summary is refused, it is the route that is.
      if (this.#part === "summary") this.#noteFailure(true);
      this.#take(guid, readAt, undefined, this.#refusalMs);
    }
  }

  /** `read`, but a note that keeps failing is put off, so that it does not keep the sync from being complete. */
  async readInBackground(guid: string, ask: Ask, isLastTry: boolean): Promise<void> {
    // A note without its paragraphs is not shown, and may have been deleted.
    if (this.#part === "summary" && !this.#wiki.mirror.listedNotes.get(guid)?.shownAs) return;
    const { count, lastAt, isRefused } = this.#failures;
    if (count >= FAILURES_IN_A_ROW && now() - lastAt < REST_MS)
      return isRefused ? this.#take(guid, now(), undefined, this.#refusalMs) : this.#postpone(guid);
    try {
      await this.read(guid, ask);
    } catch (error) {
      if (!isFault(error, this.#wiki.client)) throw error;
      this.#noteFailure(false);
      if (!isLastTry) throw error;
      this.#postpone(guid);
    }
  }

  /** Takes what another replica has read. If Tiro refused it, this one may be the one to ask again. */
  takeCopy(guid: string, readAt: number, lines: RecordedLine[] | undefined): void {
    this.#store(guid, readAt, lines, lines ? undefined : this.#refusalMs);
  }

  get #refusalMs(): number {
    return Math.max(REST_MS, this.#wiki.settings.ttl.part);
  }

  #noteFailure(isRefused: boolean): void {
    this.#failures = { count: this.#failures.count + 1, lastAt: now(), isRefused };
  }

  async #paragraphs(note: StoredListedNote, get: Get): Promise<RecordedLine[]> {
    const paragraphs: Paragraph[] = [];
    const replies = repliesOf("notes/{guid}/paragraphs", (cursor) =>
      get(this.#wiki.routes.paragraphs(note.guid, cursor)),
    );
    for await (const { data } of replies) paragraphs.push(...data);
    return (await import("./lines.ts")).linesOfParagraphs(paragraphs, note);
  }

  /** The newest one. Where Tiro gives no dates, that is taken to have the highest id. */
  async #summary(note: StoredListedNote, get: Get): Promise<RecordedLine[]> {
    const { routes } = this.#wiki;
    const { data: summaries } = await get(routes.summaries(note.guid));
    const timeOf = (createdAt: string | null): number => (createdAt ? parseTime(createdAt) : 0);
    const [newest] = summaries.toSorted(
      (a, b) => timeOf(b.createdAt) - timeOf(a.createdAt) || Number(b.id) - Number(a.id),
    );
    if (!newest) return [];
    const { data } = await get(routes.summary(note.guid, newest.id));
    return (await import("./lines.ts")).linesOfContent(data, note);
  }

  /** Paragraphs that are only old keep their text, which is confirmed before it is served. Any other part counts as refused. */
  #postpone(guid: string): void {
    const { mirror } = this.#wiki;
    const { shownAs, readAt = 0, changedAt = 0 } = mirror.listedNotes.get(guid) ?? {};
    if (this.#part === "summary" || !shownAs || readAt < changedAt) this.#take(guid, now(), undefined, REST_MS);
    else mirror.write(() => mirror.work.add({ kind: "oldNote", id: guid }, { dueAt: now() + REST_MS }));
  }

  #take(guid: string, readAt: number, lines: RecordedLine[] | undefined, retryMs?: number): void {
    this.#store(guid, readAt, lines, retryMs);
    this.#wiki.shared?.offer({ kind: this.#part, guid });
  }

  #store(guid: string, readAt: number, lines: RecordedLine[] | undefined, retryMs?: number): void {
    const { mirror, writer } = this.#wiki;
    mirror.retired.throwIfAborted();
    mirror.write(() => {
      if (!writer.notes.take(guid, { part: this.#part, readAt, lines }) || retryMs === undefined) return;
      mirror.work.add({ kind: RETRIES[this.#part], id: guid }, { dueAt: now() + retryMs });
    });
  }
}
