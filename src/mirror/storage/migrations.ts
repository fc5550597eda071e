// How a file of an earlier format is brought up to date. A released step never changes: add one, and add a file of the
// new format to test/mirror/fixtures.
import { SINCE_FORMAT_3 } from "./tables.ts";

/** What `user_version` holds. */
export const FORMAT = 3;

/** By the format that each leads to. */
export const MIGRATIONS: Record<number, string> = {
  2: "ALTER TABLE passages ADD COLUMN listDepth INTEGER NOT NULL DEFAULT 0",
  3: `
  ALTER TABLE listedParagraphs ADD COLUMN hasText INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE notes ADD COLUMN day TEXT;
  ALTER TABLE passages ADD COLUMN day TEXT;
  ALTER TABLE passages ADD COLUMN speakerName TEXT;
  ALTER TABLE mentions ADD COLUMN day TEXT;
  DROP INDEX mentionsByTime;
  ${SINCE_FORMAT_3}

  INSERT INTO meetings (noteId, first, last, guid, rank, time)
    SELECT noteId, -1e18, 1e18, noteId, 0, time FROM notes WHERE path IS NULL;
  INSERT INTO pageReads
    SELECT guid, reads ->> 'since', reads ->> 'summaryAt', reads ->> 'rowAt', reads ->> 'aliasesAt',
      reads ->> 'linksAt', reads ->> 'mentionsAt', reads ->> 'mentionsReadAt', reads ->> 'unfinished'
    FROM pages WHERE reads IS NOT NULL;
  -- Format 2 kept no text of a note that is not tied, so such a note is read again.
  UPDATE listedNotes SET dueAt = ifnull(dueAt, 1) WHERE noteId IS NULL AND NOT isRefused;
  INSERT INTO work (kind, id, rank, addedAt, dueAt)
    SELECT 'page', guid, mentionRank, dueAt, dueAt FROM pages WHERE dueAt IS NOT NULL
    UNION ALL SELECT 'note', guid, 0, dueAt, dueAt FROM listedNotes WHERE dueAt IS NOT NULL
    UNION ALL SELECT 'summary', guid, -ifnull(unixepoch(details ->> 'date'), 0) * 1000, 0, 0 FROM listedNotes
    UNION ALL SELECT 'oldNote', guid, 0, 0, 0 FROM listedNotes WHERE isRefused;
  -- Format 2 kept no time of reading. A note was read after its last update, so that time is never too late.
  UPDATE listedNotes SET changedAt = ifnull(dueAt, 1),
    readAt = iif(dueAt IS NULL, max(1, min(seenAt, ifnull(unixepoch(version), 0) * 1000)), noteId IS NOT NULL);
  INSERT INTO listedText (note, paragraphs)
    SELECT n.guid, json_group_array(json_object('uuid', p.uuid, 'ordinal', ordinal, 'text', text) ORDER BY ordinal)
    FROM listedNotes n JOIN passages p USING (noteId) JOIN listedParagraphs l ON l.note = n.guid AND l.uuid = p.uuid
    GROUP BY n.guid;

  DROP INDEX pagesDue;
  DROP INDEX pagesByAge;
  ALTER TABLE pages DROP COLUMN rowAt;
  ALTER TABLE pages DROP COLUMN reads;
  ALTER TABLE pages DROP COLUMN dueAt;
  ALTER TABLE pages DROP COLUMN readAt;
  DROP INDEX listedNotesDue;
  ALTER TABLE listedNotes DROP COLUMN dueAt;

  -- Tiro's passages are indexed anew. A folder is read again anyway.
  INSERT INTO passageText (passageText) VALUES ('delete-all');
  INSERT INTO passageText (rowid, text) SELECT id, indexedForm(text) FROM passages WHERE line IS NULL;
  INSERT INTO passageWords (rowid, text) SELECT id, indexedForm(text) FROM passages WHERE line IS NULL;
  `,
};
