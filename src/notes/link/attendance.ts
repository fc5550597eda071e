import { type StoredMeeting, WHOLE_NOTE } from "../../mirror/meetings.ts";
import type { Participant } from "../../mirror/model.ts";
import type { StoredPassage } from "../../mirror/passages.ts";
import { guidOf, noteIdOf } from "../ids.ts";
import { type NoteMeeting, rankOf } from "../meetings.ts";
import type { Note } from "../note.ts";
import type { Cast } from "./cast.ts";
import type { Page } from "./model.ts";

interface Content {
  listed: Set<Page>;
  speakers: Set<Page>;
  title: string | null;
}

/** Follows one note's stored passages in order, and tells which meetings they are of and who took part in each. */
export class Attendance {
  readonly #note: Note;
  readonly #cast: Cast;
  /** Under undefined is what lies outside any meeting. */
  readonly #contents = new Map<NoteMeeting | undefined, Content>();
  #next = 0;

  constructor(note: Note, cast: Cast) {
    this.#note = note;
    this.#cast = cast;
  }

  /** Whoever speaks in a meeting took part in it. `isFirstTurn` is where that shows for someone who is on no list. */
  add({ ordinal, text }: StoredPassage, speaker: Page | undefined): { meeting?: NoteMeeting; isFirstTurn: boolean } {
    const { meetings, paragraphs } = this.#note;
    while ((meetings[this.#next]?.section?.last ?? Infinity) < ordinal) this.#next++;
    const meeting = (meetings[this.#next]?.section?.first ?? 0) <= ordinal ? meetings[this.#next] : undefined;
    const content = this.#contents.get(meeting) ?? { listed: new Set(), speakers: new Set(), title: null };
    this.#contents.set(meeting, content);

    if (meeting?.section?.first === ordinal) content.title = text;
    const paragraph = paragraphs[ordinal];
    if (paragraph?.references.length) for (const page of this.#cast.listedIn(paragraph)) content.listed.add(page);
    const isFirstTurn = !!meeting && !!speaker && !content.listed.has(speaker) && !content.speakers.has(speaker);
    if (isFirstTurn) content.speakers.add(speaker);
    return { meeting, isFirstTurn };
  }

  /** Of these meetings, or else of the whole note. Those who are listed come first. */
  participants(contents = [...this.#contents.values()]): Participant[] {
    const people = [
      ...contents.flatMap(({ listed }) => [...listed]),
      ...contents.flatMap(({ speakers }) => [...speakers]),
    ];
    return Array.from(new Set(people), ({ name, guid }) => ({ name, page: guid }));
  }

  /** A section of which nothing is stored has no row. */
  meetingRows(): StoredMeeting[] {
    const { path, meetings, paragraphs, statedDate, day } = this.#note;
    return meetings.flatMap((meeting): StoredMeeting | [] => {
      const [{ key, section }, content] = [meeting, this.#contents.get(meeting)];
      const own = { guid: guidOf("meeting", key), noteId: noteIdOf(path), rank: rankOf(this.#note) };
      if (!section) return { ...own, ...WHOLE_NOTE, time: statedDate ?? null, day };
      if (!content) return [];
      const heading = paragraphs[section.first];
      const [time, participants] = [heading?.date ?? null, this.participants([content])];
      return { ...own, ...section, time, day: heading?.day ?? null, title: content.title, participants };
    });
  }
}
