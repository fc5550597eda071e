// The mirror's file format. `user_version` holds how many of these steps a file has had. A released step never
// changes: add one, and add a file of the new format to test/mirror/fixtures.

export const MIGRATIONS: readonly string[] = [
  `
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
    reads TEXT,                      -- JSON: when each part was read from Tiro
    dueAt REAL,                      -- since when a part has been missing
    readAt REAL,                     -- when the oldest part was read, if none is missing
    revision INTEGER NOT NULL,       -- at which its row last changed
    isFirstRow INTEGER NOT NULL,     -- that change was only the mirror's first sight of it
    subtypeKey TEXT,
    -- Both ranks are negated, so that one ascending index serves an order and its cursor.
    updateRank REAL NOT NULL,
    mentionRank INTEGER AS (-ifnull(row ->> 'mentionCount', 0)) STORED,
    pageType TEXT AS (row ->> 'pageType') STORED,
    linkCount INTEGER AS (ifnull((row ->> 'incomingLinkCount') + (row ->> 'outgoingLinkCount'), 0)) STORED,
    rowAt REAL AS (reads ->> 'rowAt') STORED
  ) STRICT;
  CREATE INDEX pagesInOrder ON pages (position, sortKey);
  CREATE INDEX pagesByMentions ON pages (mentionRank, sortKey);
  CREATE INDEX pagesByUpdate ON pages (updateRank, sortKey);
  CREATE INDEX pagesByRevision ON pages (revision);
  CREATE INDEX pagesDue ON pages (mentionRank, dueAt) WHERE dueAt IS NOT NULL;
  CREATE INDEX pagesByAge ON pages (readAt) WHERE readAt IS NOT NULL;

  -- Kept for a day: for subscribers, and so that a late reply does not bring a page back.
  CREATE TABLE removedPages (guid TEXT PRIMARY KEY, at REAL NOT NULL, revision INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  -- Each page's name (rank 0), aliases (1) and file name (2).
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
    recency REAL AS (ifnull(-time, 1e16)) STORED  -- newest first, and undated last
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
    uuid TEXT,                       -- Tiro's, for the paragraph
    recency REAL AS (ifnull(-time, 1e16)) STORED,
    headings TEXT NOT NULL,          -- JSON
    text TEXT NOT NULL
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
    text TEXT                        -- null where it is the passage's
  ) STRICT;
  CREATE INDEX mentionsByTime ON mentions (page, time DESC, sortKey);
  CREATE INDEX mentionsByPassage ON mentions (passage);
  CREATE UNIQUE INDEX mentionsByGuid ON mentions (page, guid) WHERE position IS NOT NULL;
  CREATE INDEX mentionsInOrder ON mentions (page, position) WHERE position IS NOT NULL;

  -- Tiro's list of notes, and the uuids of their paragraphs, by which they are tied to mentions.
  CREATE TABLE listedNotes (
    guid TEXT PRIMARY KEY, version TEXT NOT NULL, details TEXT NOT NULL, seenAt REAL NOT NULL,
    dueAt REAL, noteId TEXT, isRefused INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX listedNotesDue ON listedNotes (dueAt) WHERE dueAt IS NOT NULL;
  CREATE INDEX listedNotesByTie ON listedNotes (noteId) WHERE noteId IS NOT NULL;
  CREATE TABLE listedParagraphs (note TEXT NOT NULL, uuid TEXT NOT NULL, PRIMARY KEY (note, uuid)) STRICT, WITHOUT ROWID;
  CREATE INDEX listedParagraphsByUuid ON listedParagraphs (uuid);

  -- A folder's files, as they were when they were read.
  CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, problems TEXT, facts TEXT) STRICT;
  `,
  `
  ALTER TABLE passages ADD COLUMN listDepth INTEGER NOT NULL DEFAULT 0;
  -- Without the version that wrote it, a folder is read again.
  DELETE FROM state WHERE name = 'version';
  `,
];
