// The mirror's tables, as a new database gets them. A change here needs a step in migrations.ts.

const FIRST_TABLES = `
  -- Single values, as JSON: the revision, and what a source remembers of its own progress.
  CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    guid TEXT NOT NULL UNIQUE,
    row TEXT,                        -- JSON: a Row, or a Summary, or null while only parts are known
    aliases TEXT NOT NULL,           -- JSON
    path TEXT,                       -- the file that it is
    sortKey TEXT NOT NULL,           -- breaks ties in every order
    position REAL NOT NULL,          -- in Tiro's own order
    isListed INTEGER NOT NULL,       -- it has a row, and no listing has left it out since
    revision INTEGER NOT NULL,       -- at which its row last changed
    isFirstRow INTEGER NOT NULL,     -- that change was only the mirror's first sight of it
    subtypeKey TEXT,
    -- Both ranks are negated, so that one ascending index serves an order and its cursor.
    updateRank REAL NOT NULL,
    mentionRank INTEGER AS (-ifnull(row ->> 'mentionCount', 0)) STORED,
    pageType TEXT AS (row ->> 'pageType') STORED,
    linkCount INTEGER AS (ifnull((row ->> 'incomingLinkCount') + (row ->> 'outgoingLinkCount'), 0)) STORED
  ) STRICT;
  CREATE INDEX pagesInOrder ON pages (position, sortKey);
  CREATE INDEX pagesByMentions ON pages (mentionRank, sortKey);
  CREATE INDEX pagesByUpdate ON pages (updateRank, sortKey);
  CREATE INDEX pagesByRevision ON pages (revision);

  -- Kept for a day: for subscribers, and so that a late reply does not bring a page back.
  CREATE TABLE removedPages (guid TEXT PRIMARY KEY, at REAL NOT NULL, revision INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  -- Each page's name (rank 0), aliases (1), file name (2), and the guids of its other spellings (3).
  CREATE TABLE names (
    page TEXT NOT NULL, rank INTEGER NOT NULL, key TEXT NOT NULL, words TEXT NOT NULL, letters TEXT NOT NULL,
    PRIMARY KEY (page, rank, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX namesByKey ON names (key);

  CREATE TABLE links (
    guid TEXT PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL, type TEXT NOT NULL,
    isDirectional INTEGER NOT NULL, labelEn TEXT, labelKo TEXT
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX linksBySource ON links (source, target);
  CREATE INDEX linksByTarget ON links (target);

  CREATE TABLE notes (
    noteId TEXT PRIMARY KEY,
    note TEXT NOT NULL,              -- JSON: a Note
    path TEXT,
    isEvent INTEGER NOT NULL,
    time REAL,
    revision INTEGER NOT NULL,
    recency REAL AS (ifnull(-time, 1e16)) STORED,  -- newest first, and undated last
    day TEXT                         -- see period.ts
  ) STRICT;
  CREATE INDEX notesByPath ON notes (path) WHERE path IS NOT NULL;
  CREATE INDEX notesByRecency ON notes (recency, noteId);
  CREATE INDEX notesByRevision ON notes (revision);

  -- What notes are filtered by: a tag and its spelling, a participant and their page, a property and one value.
  CREATE TABLE labels (
    noteId TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (noteId, kind, name, value)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    guid TEXT NOT NULL, noteId TEXT NOT NULL, ordinal REAL NOT NULL, line INTEGER, kind TEXT NOT NULL,
    labelLength INTEGER NOT NULL, time REAL, speaker TEXT, isFromNote INTEGER NOT NULL,
    uuid TEXT,                       -- Tiro's, for the paragraph. Empty in a summary
    recency REAL AS (ifnull(-time, 1e16)) STORED,
    headings TEXT NOT NULL,          -- JSON
    text TEXT NOT NULL,
    listDepth INTEGER NOT NULL DEFAULT 0,
    day TEXT,
    speakerName TEXT                 -- Tiro's, whether or not a page has it
  ) STRICT;
  CREATE INDEX passagesByNote ON passages (noteId, ordinal);
  CREATE INDEX passagesByRecency ON passages (recency, noteId, ordinal);
  CREATE INDEX passagesByGuid ON passages (guid) WHERE line IS NULL;
  CREATE INDEX passagesByUuid ON passages (uuid) WHERE uuid IS NOT NULL;

  -- Its rowid is the passage's id. The text of a heading or a property is in label, which counts for less.
  CREATE VIRTUAL TABLE passageText USING fts5 (
    text, headings, label, content = '', contentless_delete = 1,
    tokenize = "porter unicode61 remove_diacritics 0 categories 'L* N* M*'"
  );

  -- The pages that a passage has to do with. The bits of roles are ROLE's.
  CREATE TABLE subjects (
    passage INTEGER NOT NULL, page TEXT NOT NULL, roles INTEGER NOT NULL, PRIMARY KEY (passage, page)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX subjectsByPage ON subjects (page, passage, roles);

  CREATE TABLE mentions (
    id INTEGER PRIMARY KEY,
    guid TEXT NOT NULL, page TEXT NOT NULL, noteId TEXT NOT NULL, passage INTEGER NOT NULL, kind TEXT NOT NULL,
    createdAt TEXT NOT NULL, time REAL NOT NULL,
    isDated INTEGER NOT NULL,        -- the note states that time; it is not a file's
    sortKey TEXT NOT NULL,
    revision INTEGER NOT NULL,       -- at which it came
    isFirstRead INTEGER NOT NULL,    -- it came with the first reading of its page, so it may be old
    position INTEGER,                -- in Tiro's own order
    seenAt REAL,                     -- when the last reading that held it began
    confidence REAL, paragraphId TEXT, paragraphUuid TEXT, sourceUserId TEXT,
    text TEXT,                       -- null where it is the passage's
    day TEXT
  ) STRICT;
  CREATE INDEX mentionsByPassage ON mentions (passage);
  CREATE UNIQUE INDEX mentionsByGuid ON mentions (page, guid) WHERE position IS NOT NULL;
  CREATE INDEX mentionsInOrder ON mentions (page, position) WHERE position IS NOT NULL;

  -- Tiro's list of notes, and the uuids of their paragraphs, by which they are tied to mentions.
  CREATE TABLE listedNotes (
    guid TEXT PRIMARY KEY, version TEXT NOT NULL, details TEXT NOT NULL, seenAt REAL NOT NULL,
    noteId TEXT, isRefused INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX listedNotesByTie ON listedNotes (noteId) WHERE noteId IS NOT NULL;
  CREATE TABLE listedParagraphs (
    note TEXT NOT NULL, uuid TEXT NOT NULL, hasText INTEGER NOT NULL DEFAULT 1, PRIMARY KEY (note, uuid)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX listedParagraphsByUuid ON listedParagraphs (uuid);

  -- A folder's files, as they were when they were read.
  CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, problems TEXT, facts TEXT) STRICT;
`;

/** The step to format 3 adds these as they stand, so they must not change once that is released. */
export const SINCE_FORMAT_3: string = `
  -- For each thing known of a Tiro page, when the call that gave it was sent. 0 is never.
  CREATE TABLE pageReads (
    page TEXT PRIMARY KEY,
    changedAt REAL NOT NULL,         -- a part that was read before this is out of date
    summaryAt REAL NOT NULL, rowAt REAL NOT NULL, aliasesAt REAL NOT NULL, linksAt REAL NOT NULL,
    mentionsAt REAL NOT NULL, mentionsReadAt REAL NOT NULL,
    unfinished TEXT,                 -- JSON: a reading of its mentions that has not reached the end
    -- When its oldest part was read. Null while one is missing or out of date.
    readAt REAL AS (iif(min(aliasesAt, linksAt, mentionsAt) >= max(changedAt, 1),
      min(aliasesAt, linksAt, mentionsReadAt), NULL)) STORED
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX pageReadsByAge ON pageReads (readAt) WHERE readAt IS NOT NULL;
  CREATE INDEX pageReadsOutdated ON pageReads (page) WHERE mentionsAt < changedAt;

  -- What is still to be read from Tiro. Of one kind, the lowest rank goes first.
  CREATE TABLE work (
    kind TEXT NOT NULL, id TEXT NOT NULL, rank REAL NOT NULL, addedAt REAL NOT NULL, dueAt REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX workInOrder ON work (kind, rank, dueAt);
  CREATE INDEX workByDueTime ON work (kind, dueAt);
  CREATE INDEX workFailed ON work (kind) WHERE attempts > 0;

  -- When a listing or a hint last showed the note to be new or changed, and when a hint last did.
  ALTER TABLE listedNotes ADD COLUMN changedAt REAL NOT NULL DEFAULT 0;
  ALTER TABLE listedNotes ADD COLUMN hintAt REAL NOT NULL DEFAULT 0;
  ALTER TABLE listedNotes ADD COLUMN readAt REAL NOT NULL DEFAULT 0;
  ALTER TABLE listedNotes ADD COLUMN summaryAt REAL NOT NULL DEFAULT 0;
  ALTER TABLE listedNotes ADD COLUMN isSummaryRefused INTEGER NOT NULL DEFAULT 0;
  -- Its noteId as callers see it, and the number that it had when it was last tied.
  ALTER TABLE listedNotes ADD COLUMN shownAs TEXT AS (iif(readAt > 0 AND NOT isRefused, ifnull(noteId, guid), NULL));
  ALTER TABLE listedNotes ADD COLUMN formerId TEXT;
  CREATE INDEX listedNotesShown ON listedNotes (shownAs);
  CREATE INDEX listedNotesByAge ON listedNotes (readAt) WHERE shownAs IS NOT NULL;
  CREATE INDEX listedNotesOutdated ON listedNotes (guid) WHERE min(readAt, summaryAt) < changedAt;

  -- What was read of a listed note, as JSON. Its passages are made from this, its mentions and the pages' names.
  CREATE TABLE listedText (
    note TEXT PRIMARY KEY, paragraphs TEXT, summary TEXT,
    digest TEXT                      -- of the rows that were last made of it
  ) STRICT;

  -- The same rows as passageText, with words as they were written. A prefix such as "prici" is the start of no stem.
  CREATE VIRTUAL TABLE passageWords USING fts5 (
    text, headings, label, content = '', contentless_delete = 1,
    tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M*'"
  );

  -- Kept for a day, for subscribers: a row for each page that a note has stopped naming, and one with no page once the
  -- note itself is gone.
  CREATE TABLE removedNotes (
    noteId TEXT NOT NULL, page TEXT NOT NULL, at REAL NOT NULL, revision INTEGER NOT NULL, PRIMARY KEY (noteId, page)
  ) STRICT, WITHOUT ROWID;

  CREATE INDEX mentionsByTime ON mentions (page, isDated DESC, time DESC, sortKey);

  -- A row for each note of each meeting: the passages from one ordinal to another.
  CREATE TABLE meetings (
    noteId TEXT NOT NULL, first REAL NOT NULL, last REAL NOT NULL, guid TEXT NOT NULL,
    rank INTEGER NOT NULL,           -- of one meeting's notes, the lowest stands for it
    time REAL, day TEXT, title TEXT,
    participants TEXT,               -- JSON
    recency REAL AS (ifnull(-time, 1e16)) STORED,
    PRIMARY KEY (noteId, first)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX meetingsByGuid ON meetings (guid, rank);
  CREATE INDEX meetingsByRecency ON meetings (recency, guid);

  -- The passages that were written as decisions and tasks. Their kind in passages is what later notes made of them.
  CREATE TABLE outcomes (
    passage INTEGER PRIMARY KEY, kind TEXT NOT NULL, isInferred INTEGER NOT NULL,
    owners TEXT NOT NULL,            -- JSON
    key TEXT,                        -- shared by those that say the same
    closedBy INTEGER
  ) STRICT;
  CREATE INDEX outcomesByKey ON outcomes (key) WHERE key IS NOT NULL;

  -- What a passage's text leaves out, as JSON.
  CREATE TABLE layouts (passage INTEGER PRIMARY KEY, layout TEXT NOT NULL) STRICT;

  -- For each model, a note's chunks as JSON, and their vectors end to end.
  CREATE TABLE vectors (
    noteId TEXT NOT NULL, model TEXT NOT NULL,
    isComplete INTEGER,              -- null from a write to the note's passages until the end of that transaction
    chunks TEXT NOT NULL, vectors BLOB NOT NULL,
    PRIMARY KEY (noteId, model)
  ) STRICT;
  CREATE INDEX vectorsComplete ON vectors (isComplete, model, noteId);

  -- The parts that hold a Tiro passage's text: its note or its summary, and the mentions of each page that quotes all of it.
  CREATE VIEW notesHolding AS
    SELECT passage, kind, guid, readAt >= changedAt AS isCurrent, readAt, max(readAt, seenAt) AS confirmedAt FROM (
      SELECT p.id AS passage, iif(p.uuid = '', 'summary', 'note') AS kind, n.guid, changedAt, seenAt,
        iif(p.uuid = '', summaryAt, readAt) AS readAt
      FROM passages p CROSS JOIN listedNotes n ON n.shownAs = p.noteId
      WHERE p.uuid = '' OR EXISTS (SELECT 1 FROM listedParagraphs l WHERE l.note = n.guid AND l.uuid = p.uuid AND hasText));
  CREATE VIEW pagesHolding AS
    SELECT p.id AS passage, m.page AS guid, max(r.mentionsAt, m.seenAt) >= r.changedAt AS isCurrent, m.seenAt AS readAt,
      max(r.rowAt, r.mentionsAt, m.seenAt) AS confirmedAt
    FROM passages p CROSS JOIN mentions m ON m.passage = p.id AND m.text = p.text CROSS JOIN pageReads r ON r.page = m.page;

  -- Tiro's tables, less what is known to be out of date.
  CREATE VIEW currentMentions AS
    SELECT m.* FROM mentions m JOIN pageReads r ON r.page = m.page WHERE max(r.mentionsAt, m.seenAt) >= r.changedAt;
  CREATE VIEW currentPassages AS
    SELECT * FROM passages WHERE EXISTS (SELECT 1 FROM notesHolding WHERE passage = passages.id AND isCurrent)
      OR EXISTS (SELECT 1 FROM pagesHolding WHERE passage = passages.id AND isCurrent);
  CREATE VIEW currentNotes AS
    SELECT * FROM notes WHERE EXISTS (SELECT 1 FROM currentPassages p WHERE p.noteId = notes.noteId)
      OR EXISTS (SELECT 1 FROM listedNotes WHERE shownAs = notes.noteId AND readAt >= changedAt);
`;

export const TABLES: string = FIRST_TABLES + SINCE_FORMAT_3;
