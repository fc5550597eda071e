import { current, currentNotes } from "./current.ts";
import { type LocalList, sqlList, whereOf } from "./list.ts";
import type { Meeting, Period } from "./model.ts";
import { hasParticipant, type NoteFilter, participantParameters } from "./notes.ts";
import { type PassageFilter, selectionOf } from "./passage-filter.ts";
import { inPeriod, nearPeriod, periodParameters, UNDATED } from "./period.ts";
import type { Storage } from "./storage/storage.ts";

/** One note's part in a meeting. */
export interface StoredMeeting extends Meeting {
  /** The ordinals of its first passage and its last. */
  first: number;
  last: number;
  /** Of one meeting's notes, the lowest stands for it. */
  rank: number;
}

export interface MeetingFilter extends Period, Pick<NoteFilter, "participant" | "isUndated" | "origin"> {
  /** It must have a passage that passes this. */
  holding?: PassageFilter;
}

export const WHOLE_NOTE = { first: -1e18, last: 1e18, title: null, participants: null } as const;

const COLUMNS = "m.guid, m.noteId, m.time, m.day, m.title, m.participants";
const STANDS_FOR_IT =
  "NOT EXISTS (SELECT 1 FROM meetings o WHERE o.guid = m.guid AND (o.rank, o.noteId) < (m.rank, m.noteId))";
const HAS_PARTICIPANT = `EXISTS (SELECT 1 FROM meetings o WHERE o.guid = m.guid AND iif(o.participants IS NULL,
  ${hasParticipant("o")}, EXISTS (SELECT 1 FROM json_each(o.participants) WHERE value ->> 'page' = :page)))`;

type Columns = Omit<Meeting, "participants"> & { participants: string | null };

export class Meetings {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** Newest first, and undated ones last. */
  list(filter: MeetingFilter): LocalList<Meeting> {
    const storage = this.#storage;
    const { holding, participant, isUndated } = filter;
    return sqlList(
      storage.db,
      (key, read) => storage.recall(`meetings ${JSON.stringify(filter)}${key}`, read),
      () => {
        const passages = holding && selectionOf(holding, current(storage, "passages"), storage.zone);
        return {
          select: COLUMNS,
          from: "meetings m",
          where: [
            nearPeriod("m", filter),
            ...inPeriod("m", filter),
            isUndated === true && `m.${UNDATED}`,
            passages !== undefined &&
              `m.guid IN (SELECT o.guid FROM ${passages.from} CROSS JOIN meetings o
                 ON o.noteId = p.noteId AND p.ordinal BETWEEN o.first AND o.last ${whereOf(passages.where)})`,
            participant !== undefined && HAS_PARTICIPANT,
            `EXISTS (SELECT 1 FROM ${currentNotes(storage, filter.origin)} WHERE noteId = m.noteId)`,
            STANDS_FOR_IT,
          ],
          order: ["m.recency", "m.guid"],
          parameters: {
            ...passages?.parameters,
            ...periodParameters(filter, storage.zone),
            ...participantParameters(participant),
          },
          toItem: (row: Columns) => this.#meetingOf(row),
        };
      },
    );
  }

  /** The meeting as each of its notes has it, the one that stands for it first. */
  partsOf(guid: string): Meeting[] {
    const sql = `SELECT ${COLUMNS} FROM meetings m WHERE guid = :guid ORDER BY rank, noteId`;
    return this.#storage.db.all<Columns>(sql, { guid }).map((row) => this.#meetingOf(row));
  }

  put(meetings: StoredMeeting[]): void {
    const columns = ["noteId", "first", "last", "guid", "rank", "time", "day", "title"] as const;
    const rows = meetings.map((meeting) => [
      ...columns.map((column) => meeting[column]),
      meeting.participants && JSON.stringify(meeting.participants),
    ]);
    this.#storage.db.put("meetings", [...columns, "participants"], rows);
  }

  #meetingOf({ guid, noteId, time, day, title, participants }: Columns): Meeting {
    return { guid, noteId, time, day, title, participants: this.#storage.db.parse(participants ?? "null") };
  }
}
