/* eslint-disable */
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
export type Maybe<T> = T | null;
export type InputMaybe<T> = T | null | undefined;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = { [_ in K]?: never };
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  /** An ISO 8601 moment, such as 2026-03-01T09:30:00Z. Input with no offset is UTC. A date alone is that day where the meeting was. */
  DateTime: { input: string; output: string; }
  /** A whole number up to 2^53 - 1, where Int stops at 2^31 - 1. */
  SafeInt: { input: number; output: number; }
};

/** How a slice of the graph is chosen. */
export type GraphMode =
  /** The neighbourhood of pageGuid, to radius. */
  | 'AROUND'
  /** Outward from pageGuid, to depth. */
  | 'EXPAND'
  /** The links among pageGuids. */
  | 'LINKS'
  /** An overview, filtered by q, type, since and folderId. */
  | 'SEED';

/** A link's direction, seen from the page that is asked. */
export type LinkDirection =
  /** The page is the link's target. */
  | 'IN'
  /** The page is the link's source. */
  | 'OUT'
  /** The link has no direction. It passes an IN or OUT filter too. */
  | 'UNDIRECTED';

/** An order of mentions, by date. Undated ones come last. */
export type MentionOrder =
  /** The latest first. */
  | 'NEWEST'
  /** The earliest first. */
  | 'OLDEST';

/** An order of pages. One whose rank changes between two requests may be missed or repeated, but moves no other. */
export type PageOrder =
  /** The highest mentionCount first. */
  | 'MOST_MENTIONED'
  /** The latest updatedAt first. */
  | 'RECENTLY_UPDATED';

/** Why a list may lack something. More may be added. */
export type WikiCaveatCode =
  /** The model failed or was slow, so the question was answered by words alone. */
  | 'MEANING_UNAVAILABLE'
  /** Only paragraphs that name a page can be seen. */
  | 'NOT_WHOLE_NOTES'
  /** Some of the wiki was read over --max-age ago, so a count may be off, and a correction may not be found. */
  | 'OLD_PARTS'
  /** Nothing was found here, and the caller has other wikis. */
  | 'OTHER_WORKSPACES'
  /** The folder has notes that could not be read. */
  | 'SKIPPED_FILES'
  /** The mirror, or its vectors, are not complete. */
  | 'SYNCING'
  /** Turns under a label that may be this speaker's were left out. */
  | 'UNATTRIBUTED'
  /** Passages that could not be read again from Tiro were left out. Only under partial. */
  | 'UNCONFIRMED'
  /** Some passages or notes pass the other filters and have no date, so since or until left them out. */
  | 'UNDATED'
  /** No passage has one of the words. There is a caveat for each such word. */
  | 'UNMATCHED_WORD'
  /** One of the workspaces could not be asked. The others were. */
  | 'WORKSPACE_FAILED';

/** The values of extensions.code that this gateway adds to GraphQL's own. */
export type WikiErrorCode =
  /** Several pages have the name; extensions.candidates lists them. */
  | 'AMBIGUOUS_NAME'
  /** An argument is missing, out of range or malformed; extensions.argument names it where known. */
  | 'BAD_USER_INPUT'
  /** The caller does not reach the workspace, whether or not it exists. */
  | 'FORBIDDEN'
  /** No such page or note. For a name, extensions.candidates lists near ones. */
  | 'NOT_FOUND'
  /** The operation passes the limit that extensions.limit names. */
  | 'QUERY_TOO_COSTLY'
  /** The key's call budget is spent for extensions.retryAfterSeconds. */
  | 'RATE_LIMITED'
  /** Tiro refused the key, or the caller had to bring one and did not. */
  | 'UNAUTHENTICATED'
  /** Tiro's reply on extensions.route was not of the expected shape. */
  | 'UPSTREAM_CONTRACT'
  /** Tiro timed out, could not be reached or failed, after retries. */
  | 'UPSTREAM_UNAVAILABLE'
  /** The plan has a wiki, but no admin has switched it on. */
  | 'WIKI_NOT_ACTIVATED'
  /** The workspace's plan has no wiki. */
  | 'WIKI_PLAN_REQUIRED'
  /** The field needs the whole wiki, which is still being read: extensions.pagesDone of extensions.pagesTotal. */
  | 'WIKI_SYNCING';

/** A language in which Tiro labels links. */
export type WikiLanguage =
  /** English. */
  | 'EN'
  /** Korean. */
  | 'KO';

/** How a page has to do with a passage. */
export type WikiPageRole =
  /** MENTIONED or SPEAKER. */
  | 'ANY'
  /** The passage names it, other than in a speaker's label or a list of attendees. */
  | 'MENTIONED'
  /** The passage lists them as an attendee. */
  | 'PARTICIPANT'
  /** They said it. */
  | 'SPEAKER';

/** What a passage is. */
export type WikiPassageKind =
  /** Something that the note records as decided. */
  | 'DECISION'
  /** A task that is ticked off, there or in a later meeting. */
  | 'DONE_TASK'
  /** A heading. */
  | 'HEADING'
  /** Something still to be done. Where meetings repeat a task, only the latest is. */
  | 'OPEN_TASK'
  /** A property, or a list of attendees. */
  | 'PROPERTY'
  /** A paragraph, list item or table row. */
  | 'TEXT';

/** An order of passages. Undated ones come last, and those of one note keep their order. */
export type WikiPassageOrder =
  /** The latest first. */
  | 'NEWEST'
  /** The earliest first. */
  | 'OLDEST'
  /** The best match for text first, by BM25. Without text, the same as NEWEST. */
  | 'RELEVANCE';

/** A property that a note must have. */
export type WikiPropertyFilter = {
  /** Its name, in any case. */
  name: Scalars['String']['input'];
  /** One of its values, whole, in any case. Without it, any value. */
  value?: InputMaybe<Scalars['String']['input']>;
};

/** What a span is. More may be added. */
export type WikiSpanKind =
  /** A cell of a table's row. */
  | 'CELL'
  /** Code within a line. */
  | 'CODE'
  /** A cell of a table's header. */
  | 'HEADER_CELL'
  /** A link that leads out of the folder. */
  | 'LINK';

/** The length of a period, which goes by the days where the meetings were. */
export type WikiTimeUnit =
  /** A day. */
  | 'DAY'
  /** A calendar month. */
  | 'MONTH'
  /** A week, from Monday. */
  | 'WEEK'
  /** A calendar year. */
  | 'YEAR';

export type ExplorerAskQueryVariables = Exact<{
  question: Scalars['String']['input'];
  workspaces?: InputMaybe<Array<Scalars['ID']['input']> | Scalars['ID']['input']>;
}>;


export type ExplorerAskQuery = { wikiAsk?: { excerpts: Array<{ text: string, note: { workspaceGuid: string, noteId: string, title?: string | null }, best: { id: string, day?: string | null, headings: Array<string> }, passages: Array<{ id: string, kind: WikiPassageKind, isInferred: boolean, speakerLabel?: string | null, speakerName?: string | null }> }>, pages: Array<{ workspaceGuid: string, guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null };

export type ConversationFragment = { text: string, note: { workspaceGuid: string, noteId: string, title?: string | null }, best: { id: string, day?: string | null, headings: Array<string> }, passages: Array<{ id: string, kind: WikiPassageKind, isInferred: boolean, speakerLabel?: string | null, speakerName?: string | null }> };

export type PageDotFragment = { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null };

export type LinkLineFragment = { guid: string, type: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string };

export type PageCardFragment = { description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null, note?: { noteId: string, path?: string | null } | null };

export type NoteTitleFragment = { noteId: string, title?: string | null };

export type PassageQuoteFragment = { id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, speakerName?: string | null, day?: string | null, headings: Array<string>, note: { noteId: string, title?: string | null } };

export type PeriodFragment = { start: string, noteCount: number };

export type ProgressFragment = { wasComplete: boolean, isRunning: boolean, isOff: boolean, pagesDone: number, pagesTotal?: number | null, notice?: string | null };

export type CaveatFragment = { code: WikiCaveatCode, count?: number | null, message: string };

export type ExplorerSummaryQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
}>;


export type ExplorerSummaryQuery = { workspace?: { stats?: { pageCount: number, linkCount: number, noteCount: number, firstDate?: string | null, lastDate?: string | null } | null, notes?: { nodes: Array<{ path?: string | null, day?: string | null }> } | null, decisions?: { nodes: Array<{ id: string }> } | null, tasks?: { nodes: Array<{ id: string }> } | null, sync?: { isComplete: boolean } | null } | null };

export type ExplorerTrendingQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
}>;


export type ExplorerTrendingQuery = { workspace?: { trending?: Array<{ count: number, countBefore: number, page: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } }> | null } | null };

export type ExplorerBusiestQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
}>;


export type ExplorerBusiestQuery = { workspace?: { pages?: { nodes: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }> } | null, concepts?: { nodes: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }> } | null, people?: { nodes: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }> } | null } | null };

export type ExplorerDiscussedQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
}>;


export type ExplorerDiscussedQuery = { workspace?: { passages?: { pages?: Array<{ page: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } }> | null } | null } | null };

export type ExplorerClustersQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  first: Scalars['Int']['input'];
}>;


export type ExplorerClustersQuery = { workspace?: { clusters?: Array<{ key: string, name: string, size: number, pages: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }> }> | null } | null };

export type ExplorerClusterQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
}>;


export type ExplorerClusterQuery = { workspace?: { page?: { cluster?: { name: string, size: number, pages: Array<{ description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null, note?: { noteId: string, path?: string | null } | null }> } | null } | null } | null };

export type ExplorerMeetingsQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  participant?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  withDecisions?: Scalars['Boolean']['input'];
  withTasks?: Scalars['Boolean']['input'];
  withSaid?: Scalars['Boolean']['input'];
  each?: Scalars['Int']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerMeetingsQuery = { workspace?: { meetings?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ id: string, title?: string | null, day?: string | null, note: { noteId: string, title?: string | null }, participants: Array<{ name: string }>, pages: Array<{ page: { name: string } }>, start?: { nodes: Array<{ id: string }> } | null, decisions?: { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> } | null, tasks?: { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> } | null, said?: { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> } | null }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null } | null };

export type MeetingCardFragment = { id: string, title?: string | null, day?: string | null, note: { noteId: string, title?: string | null }, participants: Array<{ name: string }>, pages: Array<{ page: { name: string } }>, start?: { nodes: Array<{ id: string }> } | null, decisions?: { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> } | null, tasks?: { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> } | null, said?: { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> } | null };

export type PassageLinesFragment = { totalCount?: number | null, nodes: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, note: { noteId: string } }> };

export type ExplorerNoteQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  note: Scalars['ID']['input'];
}>;


export type ExplorerNoteQuery = { workspace?: { note?: { path?: string | null, url?: string | null, day?: string | null, noteId: string, title?: string | null, participants: Array<{ name: string, page?: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } | null }>, page?: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } | null, pages?: Array<{ page: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } }> | null } | null } | null };

export type ExplorerNoteTextQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  note: Scalars['ID']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerNoteTextQuery = { workspace?: { note?: { passages?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ id: string, text: string, kind: WikiPassageKind, isInferred: boolean, headings: Array<string>, listDepth: number, speakerLabel?: string | null, speakerName?: string | null, speaker?: { guid: string, name: string, aliases?: Array<string> | null } | null, pages: Array<{ guid: string, name: string, aliases?: Array<string> | null }>, closedBy?: { id: string, note: { noteId: string, title?: string | null } } | null, layout?: { number?: string | null, codeAbove: Array<string>, codeBelow: Array<string>, spans: Array<{ kind: WikiSpanKind, start: number, end: number, url?: string | null }> } | null }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null } | null } | null };

export type ExplorerNotesWithQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  text: Scalars['String']['input'];
}>;


export type ExplorerNotesWithQuery = { workspace?: { passages?: { nodes: Array<{ note: { path?: string | null, noteId: string, title?: string | null } }> } | null } | null };

export type NotePassageFragment = { id: string, text: string, kind: WikiPassageKind, isInferred: boolean, headings: Array<string>, listDepth: number, speakerLabel?: string | null, speakerName?: string | null, speaker?: { guid: string, name: string, aliases?: Array<string> | null } | null, pages: Array<{ guid: string, name: string, aliases?: Array<string> | null }>, closedBy?: { id: string, note: { noteId: string, title?: string | null } } | null, layout?: { number?: string | null, codeAbove: Array<string>, codeBelow: Array<string>, spans: Array<{ kind: WikiSpanKind, start: number, end: number, url?: string | null }> } | null };

export type PageNamesFragment = { guid: string, name: string, aliases?: Array<string> | null };

export type ExplorerOverviewQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  limit: Scalars['Int']['input'];
}>;


export type ExplorerOverviewQuery = { workspace?: { name: string, graph?: { truncated: boolean, pages: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }>, links: Array<{ guid: string, type: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string }> } | null } | null };

export type ExplorerSyncQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
}>;


export type ExplorerSyncQuery = { workspace?: { sync?: { wasComplete: boolean, isRunning: boolean, isOff: boolean, pagesDone: number, pagesTotal?: number | null, notice?: string | null } | null } | null };

export type ExplorerPageGuidsQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerPageGuidsQuery = { workspace?: { pages?: { nextCursor?: string | null, items: Array<{ guid: string }> } | null } | null };

export type ExplorerAmongQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  pages: Array<Scalars['ID']['input']> | Scalars['ID']['input'];
  withCards: Scalars['Boolean']['input'];
}>;


export type ExplorerAmongQuery = { workspace?: { graph?: { cards?: Array<{ description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null, note?: { noteId: string, path?: string | null } | null }>, links: Array<{ guid: string, type: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string }> } | null } | null };

export type ExplorerChangesSubscriptionVariables = Exact<{
  workspace: Scalars['ID']['input'];
}>;


export type ExplorerChangesSubscription = { wikiChanged?: { truncated: boolean } | null };

export type ExplorerPageQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
}>;


export type ExplorerPageQuery = { workspace?: { page?: { aliases?: Array<string> | null, description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null, maybeSameAs: Array<{ guid: string, name: string }>, note?: { noteId: string, path?: string | null } | null } | null } | null };

export type ExplorerLinksQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerLinksQuery = { workspace?: { page?: { neighbors?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ links: Array<{ guid: string, type: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string }>, node?: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } | null }> } | null } | null } | null };

export type ExplorerMentionsQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  isWhole: Scalars['Boolean']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerMentionsQuery = { workspace?: { page?: { mentions?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ guid: string, text: string, date?: string | null, passage?: { id: string, kind: WikiPassageKind, isInferred: boolean, day?: string | null } | null, note: { noteId: string, title?: string | null } }> } | null } | null } | null };

export type ExplorerPassagesQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  text?: InputMaybe<Scalars['String']['input']>;
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  speaker?: InputMaybe<Scalars['String']['input']>;
  owner?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<WikiPassageKind>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerPassagesQuery = { workspace?: { passages?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ id: string, excerpt: string, kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, speakerName?: string | null, day?: string | null, headings: Array<string>, speaker?: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null } | null, pages: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }>, note: { noteId: string, title?: string | null } }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null } | null };

export type ExplorerTimelineQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  unit: WikiTimeUnit;
}>;


export type ExplorerTimelineQuery = { workspace?: { passages?: { timeline?: Array<{ start: string, noteCount: number }> | null } | null } | null };

export type ExplorerPeopleQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  role: WikiPageRole;
  subtype?: InputMaybe<Scalars['String']['input']>;
  first: Scalars['Int']['input'];
}>;


export type ExplorerPeopleQuery = { workspace?: { passages?: { pages?: Array<{ count: number, page: { guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null }, latest: { day?: string | null } }> | null } | null } | null };

export type ExplorerPathQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  from: Scalars['String']['input'];
  to: Scalars['String']['input'];
  maxHops: Scalars['Int']['input'];
}>;


export type ExplorerPathQuery = { workspace?: { path?: { isExhaustive: boolean, pages: Array<{ guid: string }> } | null } | null };

export type ExplorerPageNameQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
}>;


export type ExplorerPageNameQuery = { workspace?: { page?: { name: string } | null } | null };

export type ExplorerSearchQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  keyword: Scalars['String']['input'];
  first: Scalars['Int']['input'];
}>;


export type ExplorerSearchQuery = { workspace?: { search?: Array<{ page: { description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, extractionStatus?: string | null, mentionCount?: number | null, note?: { noteId: string, path?: string | null } | null } }> | null } | null };

export type ExplorerWorkspacesQueryVariables = Exact<{ [key: string]: never; }>;


export type ExplorerWorkspacesQuery = { workspaces: Array<{ guid: string, name: string, isWikiEnabled: boolean } | null>, workspace?: { guid: string } | null };

export type AskWikiQueryVariables = Exact<{
  question: Scalars['String']['input'];
  workspaceGuid?: Scalars['ID']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  maxChars?: InputMaybe<Scalars['Int']['input']>;
}>;


export type AskWikiQuery = { wikiAsk?: { isByMeaning: boolean, excerpts: Array<{ text: string, best: { date?: string | null, day?: string | null, line?: number | null, headings: Array<string>, speakerName?: string | null, passageId: string, speaker?: { name: string } | null }, note: { workspaceGuid: string, noteId: string, title?: string | null, path?: string | null, url?: string | null } }>, pages: Array<{ name: string, pageGuid: string }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null };

export type BriefWikiPageQueryVariables = Exact<{
  name: Scalars['String']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type BriefWikiPageQuery = { workspace?: { page?: { description?: string | null, aliases?: Array<string> | null, updatedAt?: string | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, mentions?: { totalCount?: number | null, content: Array<{ text: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } }> } | null, links?: { totalCount?: number | null, content: Array<{ direction: LinkDirection, link: { type: string, label: string }, page?: { mentionCount?: number | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, latest?: { content: Array<{ text: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } }> } | null } | null }> } | null } | null } | null };

export type FindWikiPathQueryVariables = Exact<{
  from: Scalars['String']['input'];
  to: Scalars['String']['input'];
  maxHops?: InputMaybe<Scalars['Int']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type FindWikiPathQuery = { workspace?: { path?: { isExhaustive: boolean, pages: Array<{ name: string, pageType: string, entitySubtype?: string | null, pageGuid: string }>, links: Array<{ label: string, type: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string, source?: { name: string } | null, target?: { name: string } | null }> } | null } | null };

export type PageRefFragment = { name: string, pageType: string, entitySubtype?: string | null, pageGuid: string };

export type QuoteFragment = { paragraphId?: string | null, paragraphUuid?: string | null, kind: string, extractedText: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } };

export type CitationFragment = { text: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } };

export type SyncStateFragment = { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null };

export type NoteRefFragment = { noteId: string, title?: string | null, path?: string | null, url?: string | null };

export type ExcerptFragment = { excerpt: string, date?: string | null, day?: string | null, line?: number | null, speakerName?: string | null, passageId: string, speaker?: { name: string } | null, note: { noteId: string, title?: string | null, path?: string | null, url?: string | null } };

export type MeetingRefFragment = { day?: string | null, title?: string | null, note: { workspaceGuid: string, noteId: string, path?: string | null, url?: string | null } };

export type LineFragment = { speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } };

export type GetWikiDigestQueryVariables = Exact<{
  since: Scalars['DateTime']['input'];
  until?: InputMaybe<Scalars['DateTime']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: Scalars['ID']['input'];
}>;


export type GetWikiDigestQuery = { content: Array<{ name: string, workspaceGuid: string, meetings?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ day?: string | null, title?: string | null, participants: Array<{ name: string }>, topics: Array<{ page: { name: string } }>, decisions?: { totalCount?: number | null, content: Array<{ isInferred: boolean, speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } }> } | null, openTasks?: { totalCount?: number | null, content: Array<{ owners: Array<string>, speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } }> } | null, note: { workspaceGuid: string, noteId: string, path?: string | null, url?: string | null } }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null } | null> };

export type GetWikiGraphQueryVariables = Exact<{
  mode: GraphMode;
  pageGuid?: InputMaybe<Scalars['ID']['input']>;
  pageGuids?: InputMaybe<Array<Scalars['ID']['input']> | Scalars['ID']['input']>;
  depth?: InputMaybe<Scalars['Int']['input']>;
  radius?: InputMaybe<Scalars['Int']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  q?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  folderId?: InputMaybe<Scalars['SafeInt']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiGraphQuery = { workspace?: { graph?: { truncated: boolean, nodes: Array<{ mentionCount?: number | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string }>, edges: Array<{ sourcePageGuid: string, targetPageGuid: string, type: string, isDirectional: boolean }> } | null } | null };

export type GetWikiHistoryQueryVariables = Exact<{
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiHistoryQuery = { workspace?: { meetings?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ day?: string | null, title?: string | null, decisions?: { totalCount?: number | null, content: Array<{ isInferred: boolean, speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } }> } | null, said?: { totalCount?: number | null, content: Array<{ speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } }> } | null, openTasks?: { totalCount?: number | null, content: Array<{ owners: Array<string>, speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } }> } | null, doneTasks?: { totalCount?: number | null, content: Array<{ speakerName?: string | null, headings: Array<string>, line?: number | null, text: string, note: { path?: string | null } }> } | null, note: { workspaceGuid: string, noteId: string, path?: string | null, url?: string | null } }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null } | null };

export type GetWikiNoteQueryVariables = Exact<{
  noteId?: InputMaybe<Scalars['ID']['input']>;
  path?: InputMaybe<Scalars['String']['input']>;
  heading?: InputMaybe<Scalars['String']['input']>;
  around?: InputMaybe<Scalars['ID']['input']>;
  maxChars?: InputMaybe<Scalars['Int']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiNoteQuery = { workspace?: { note?: { date?: string | null, tags: Array<string>, noteId: string, title?: string | null, path?: string | null, url?: string | null, participants: Array<{ name: string }>, outline: Array<{ line?: number | null, passageId: string, text: string }>, passages?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ line?: number | null, kind: WikiPassageKind, speakerName?: string | null, passageId: string, text: string, speaker?: { name: string } | null }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type GetWikiOverviewQueryVariables = Exact<{
  days?: InputMaybe<Scalars['Int']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiOverviewQuery = { workspace?: { name: string, stats?: { pageCount: number, linkCount: number, mentionCount: number, noteCount: number, firstDate?: string | null, lastDate?: string | null, pageTypes: Array<{ value: string, count: number }>, subtypes: Array<{ value: string, count: number }>, linkTypes: Array<{ value: string, count: number }>, tags: Array<{ value: string, count: number }> } | null, topics?: { content: Array<{ name: string, mentionCount?: number | null }> } | null, clusters?: Array<{ size: number, pages: Array<{ name: string }> }> | null, trending?: Array<{ count: number, countBefore: number, page: { name: string, pageType: string, entitySubtype?: string | null, pageGuid: string } }> | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type GetWikiPageQueryVariables = Exact<{
  pageGuid: Scalars['ID']['input'];
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiPageQuery = { workspace?: { page?: { description?: string | null, descriptionStatus?: string | null, regenerationAvailable?: boolean | null, mentionCount?: number | null, aliasCount?: number | null, incomingLinkCount?: number | null, outgoingLinkCount?: number | null, createdAt?: string | null, updatedAt?: string | null, aliases?: Array<string> | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, mentions?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ paragraphId?: string | null, paragraphUuid?: string | null, kind: string, extractedText: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } }> } | null, links?: { totalCount?: number | null, content: Array<{ direction: LinkDirection, link: { type: string, label: string }, page?: { name: string, pageType: string, entitySubtype?: string | null, pageGuid: string } | null }> } | null } | null } | null };

export type GetWikiTimelineQueryVariables = Exact<{
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  unit?: InputMaybe<WikiTimeUnit>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiTimelineQuery = { workspace?: { timeline?: { totalCount?: number | null, content?: Array<{ start: string, count: number, noteCount: number }> | null, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type ListRelatedPagesQueryVariables = Exact<{
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  subtype?: InputMaybe<Scalars['String']['input']>;
  role?: InputMaybe<WikiPageRole>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type ListRelatedPagesQuery = { workspace?: { related?: { totalCount?: number | null, passageCount?: number | null, content?: Array<{ count: number, page: { name: string, entitySubtype?: string | null, pageGuid: string }, latest: { excerpt: string, date?: string | null, day?: string | null, line?: number | null, speakerName?: string | null, passageId: string, speaker?: { name: string } | null, note: { noteId: string, title?: string | null, path?: string | null, url?: string | null } } }> | null, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type ListSharedNotesQueryVariables = Exact<{
  names: Array<Scalars['String']['input']> | Scalars['String']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type ListSharedNotesQuery = { workspace?: { sharedNotes?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ mentionCount: number, note: { noteId: string, title?: string | null, path?: string | null }, mentions: Array<{ text: string, createdAt: string, page: { name: string } }> }> } | null } | null };

export type ListWikiChangesQueryVariables = Exact<{
  since: Scalars['DateTime']['input'];
  type?: InputMaybe<Scalars['String']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type ListWikiChangesQuery = { workspace?: { pages?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ createdAt?: string | null, updatedAt?: string | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, mentions?: { totalCount?: number | null, content: Array<{ text: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } }> } | null }> } | null } | null };

export type ListWikiMentionsQueryVariables = Exact<{
  pageGuid: Scalars['ID']['input'];
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type ListWikiMentionsQuery = { workspace?: { page?: { mentions?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ paragraphId?: string | null, paragraphUuid?: string | null, kind: string, extractedText: string, createdAt?: string | null, note: { noteId: string, title?: string | null, path?: string | null } }> } | null } | null } | null };

export type ListWikiNotesQueryVariables = Exact<{
  isEvent?: InputMaybe<Scalars['Boolean']['input']>;
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  participant?: InputMaybe<Scalars['String']['input']>;
  tag?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type ListWikiNotesQuery = { workspace?: { notes?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ date?: string | null, noteId: string, title?: string | null, path?: string | null, url?: string | null, participants: Array<{ name: string }>, pages?: Array<{ page: { name: string } }> | null }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type ListWorkspacesQueryVariables = Exact<{ [key: string]: never; }>;


export type ListWorkspacesQuery = { workspaces: Array<{ guid: string, name: string, isWikiEnabled: boolean } | null> };

export type SearchWikiTextQueryVariables = Exact<{
  text?: InputMaybe<Scalars['String']['input']>;
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  speaker?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<WikiPassageKind>;
  owner?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  orderBy?: InputMaybe<WikiPassageOrder>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type SearchWikiTextQuery = { workspace?: { passages?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ kind: WikiPassageKind, isInferred: boolean, owners: Array<string>, headings: Array<string>, excerpt: string, date?: string | null, day?: string | null, line?: number | null, speakerName?: string | null, passageId: string, speaker?: { name: string } | null, note: { noteId: string, title?: string | null, path?: string | null, url?: string | null } }>, caveats: Array<{ code: WikiCaveatCode, count?: number | null, message: string }> } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type SearchWikiQueryVariables = Exact<{
  keyword: Scalars['String']['input'];
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type SearchWikiQuery = { workspace?: { results?: Array<{ pageGuid: string, name: string, pageType: string, relevance: number }> | null } | null };

export const NoteTitleFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteTitle"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}}]}}]} as unknown as DocumentNode<NoteTitleFragment, unknown>;
export const ConversationFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Conversation"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiExcerpt"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"text"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NoteTitle"}},{"kind":"Field","name":{"kind":"Name","value":"workspaceGuid"}}]}},{"kind":"Field","name":{"kind":"Name","value":"best"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"day"}},{"kind":"Field","name":{"kind":"Name","value":"headings"}}]}},{"kind":"Field","name":{"kind":"Name","value":"passages"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"isInferred"}},{"kind":"Field","name":{"kind":"Name","value":"speakerLabel"}},{"kind":"Field","name":{"kind":"Name","value":"speakerName"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteTitle"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}}]}}]} as unknown as DocumentNode<ConversationFragment, unknown>;
export const LinkLineFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"LinkLine"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Edge"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"type"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isDirectional"}},{"kind":"Field","name":{"kind":"Name","value":"sourcePageGuid"}},{"kind":"Field","name":{"kind":"Name","value":"targetPageGuid"}}]}}]} as unknown as DocumentNode<LinkLineFragment, unknown>;
export const PageDotFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageDot"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"pageType"}},{"kind":"Field","name":{"kind":"Name","value":"entitySubtype"}},{"kind":"Field","name":{"kind":"Name","value":"extractionStatus"}},{"kind":"Field","name":{"kind":"Name","value":"mentionCount"}}]}}]} as unknown as DocumentNode<PageDotFragment, unknown>;
export const PageCardFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageCard"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"PageDot"}},{"kind":"Field","name":{"kind":"Name","value":"description"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"path"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageDot"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"pageType"}},{"kind":"Field","name":{"kind":"Name","value":"entitySubtype"}},{"kind":"Field","name":{"kind":"Name","value":"extractionStatus"}},{"kind":"Field","name":{"kind":"Name","value":"mentionCount"}}]}}]} as unknown as DocumentNode<PageCardFragment, unknown>;
export const PassageQuoteFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PassageQuote"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"excerpt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"maxChars"},"value":{"kind":"IntValue","value":"320"}}]},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"isInferred"}},{"kind":"Field","name":{"kind":"Name","value":"owners"}},{"kind":"Field","name":{"kind":"Name","value":"speakerName"}},{"kind":"Field","name":{"kind":"Name","value":"day"}},{"kind":"Field","name":{"kind":"Name","value":"headings"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NoteTitle"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteTitle"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}}]}}]} as unknown as DocumentNode<PassageQuoteFragment, unknown>;
export const PeriodFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Period"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPeriod"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"start"}},{"kind":"Field","name":{"kind":"Name","value":"noteCount"}}]}}]} as unknown as DocumentNode<PeriodFragment, unknown>;
export const ProgressFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Progress"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiSync"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"wasComplete"}},{"kind":"Field","name":{"kind":"Name","value":"isRunning"}},{"kind":"Field","name":{"kind":"Name","value":"isOff"}},{"kind":"Field","name":{"kind":"Name","value":"pagesDone"}},{"kind":"Field","name":{"kind":"Name","value":"pagesTotal"}},{"kind":"Field","name":{"kind":"Name","value":"notice"}}]}}]} as unknown as DocumentNode<ProgressFragment, unknown>;
export const CaveatFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Caveat"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiCaveat"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"code"}},{"kind":"Field","name":{"kind":"Name","value":"count"}},{"kind":"Field","name":{"kind":"Name","value":"message"}}]}}]} as unknown as DocumentNode<CaveatFragment, unknown>;
export const PassageLinesFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PassageLines"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassageConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"excerpt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"maxChars"},"value":{"kind":"IntValue","value":"200"}}]},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"isInferred"}},{"kind":"Field","name":{"kind":"Name","value":"owners"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}}]}}]}}]}}]} as unknown as DocumentNode<PassageLinesFragment, unknown>;
export const MeetingCardFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"MeetingCard"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiMeeting"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"day"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NoteTitle"}}]}},{"kind":"Field","name":{"kind":"Name","value":"participants"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pages"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"3"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"page"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}}]}},{"kind":"Field","alias":{"kind":"Name","value":"start"},"name":{"kind":"Name","value":"passages"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"Field","alias":{"kind":"Name","value":"decisions"},"name":{"kind":"Name","value":"passages"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"EnumValue","value":"DECISION"}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"each"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withDecisions"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"PassageLines"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"tasks"},"name":{"kind":"Name","value":"passages"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"EnumValue","value":"OPEN_TASK"}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"each"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withTasks"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"PassageLines"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"said"},"name":{"kind":"Name","value":"passages"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"each"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withSaid"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"PassageLines"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteTitle"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PassageLines"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassageConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"excerpt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"maxChars"},"value":{"kind":"IntValue","value":"200"}}]},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"isInferred"}},{"kind":"Field","name":{"kind":"Name","value":"owners"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}}]}}]}}]}}]} as unknown as DocumentNode<MeetingCardFragment, unknown>;
export const PageNamesFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageNames"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"aliases"}}]}}]} as unknown as DocumentNode<PageNamesFragment, unknown>;
export const NotePassageFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NotePassage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"text"}},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"isInferred"}},{"kind":"Field","name":{"kind":"Name","value":"headings"}},{"kind":"Field","name":{"kind":"Name","value":"listDepth"}},{"kind":"Field","name":{"kind":"Name","value":"speakerLabel"}},{"kind":"Field","name":{"kind":"Name","value":"speakerName"}},{"kind":"Field","name":{"kind":"Name","value":"speaker"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"PageNames"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pages"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"PageNames"}}]}},{"kind":"Field","name":{"kind":"Name","value":"closedBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NoteTitle"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"layout"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"number"}},{"kind":"Field","name":{"kind":"Name","value":"spans"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"start"}},{"kind":"Field","name":{"kind":"Name","value":"end"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}},{"kind":"Field","name":{"kind":"Name","value":"codeAbove"}},{"kind":"Field","name":{"kind":"Name","value":"codeBelow"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageNames"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"aliases"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteTitle"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}}]}}]} as unknown as DocumentNode<NotePassageFragment, unknown>;
export const PageRefFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"pageGuid"},"name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"pageType"}},{"kind":"Field","name":{"kind":"Name","value":"entitySubtype"}}]}}]} as unknown as DocumentNode<PageRefFragment, unknown>;
export const QuoteFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Quote"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Mention"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}}]}},{"kind":"Field","name":{"kind":"Name","value":"paragraphId"}},{"kind":"Field","name":{"kind":"Name","value":"paragraphUuid"}},{"kind":"Field","alias":{"kind":"Name","value":"extractedText"},"name":{"kind":"Name","value":"text"}},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","alias":{"kind":"Name","value":"createdAt"},"name":{"kind":"Name","value":"date"}}]}}]} as unknown as DocumentNode<QuoteFragment, unknown>;
export const CitationFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Citation"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Mention"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"text"}},{"kind":"Field","alias":{"kind":"Name","value":"createdAt"},"name":{"kind":"Name","value":"date"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}}]}}]}}]} as unknown as DocumentNode<CitationFragment, unknown>;
export const SyncStateFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"SyncState"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiSync"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"isComplete"}},{"kind":"Field","name":{"kind":"Name","value":"pagesDone"}},{"kind":"Field","name":{"kind":"Name","value":"pagesTotal"}},{"kind":"Field","name":{"kind":"Name","value":"hasWholeNotes"}},{"kind":"Field","name":{"kind":"Name","value":"notice"}}]}}]} as unknown as DocumentNode<SyncStateFragment, unknown>;
export const NoteRefFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]} as unknown as DocumentNode<NoteRefFragment, unknown>;
export const ExcerptFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Excerpt"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"passageId"},"name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"excerpt"}},{"kind":"Field","name":{"kind":"Name","value":"date"}},{"kind":"Field","name":{"kind":"Name","value":"day"}},{"kind":"Field","name":{"kind":"Name","value":"line"}},{"kind":"Field","name":{"kind":"Name","value":"speaker"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"speakerName"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NoteRef"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]} as unknown as DocumentNode<ExcerptFragment, unknown>;
export const MeetingRefFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"MeetingRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiMeeting"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"day"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"workspaceGuid"}},{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]}}]} as unknown as DocumentNode<MeetingRefFragment, unknown>;
export const LineFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Line"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"text"},"name":{"kind":"Name","value":"excerpt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"maxChars"},"value":{"kind":"IntValue","value":"300"}}]},{"kind":"Field","name":{"kind":"Name","value":"speakerName"}},{"kind":"Field","name":{"kind":"Name","value":"headings"}},{"kind":"Field","name":{"kind":"Name","value":"line"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}}]}}]}}]} as unknown as DocumentNode<LineFragment, unknown>;
export const ExplorerAskDocument = {"__meta__":{"hash":"cf0f97cf8d934fcbcf1d09853388534c0ae8bcb019e62b1f2abaf85d4085b141"}} as unknown as DocumentNode<ExplorerAskQuery, ExplorerAskQueryVariables>;
export const ExplorerSummaryDocument = {"__meta__":{"hash":"6389e096714dd66e3452909d99b1f8932627c6d159980d9f05e2d2985edb2c09"}} as unknown as DocumentNode<ExplorerSummaryQuery, ExplorerSummaryQueryVariables>;
export const ExplorerTrendingDocument = {"__meta__":{"hash":"66792d88871fd92e3ee64189e9530d4bef7db3f297973ddda1012c552c71d427"}} as unknown as DocumentNode<ExplorerTrendingQuery, ExplorerTrendingQueryVariables>;
export const ExplorerBusiestDocument = {"__meta__":{"hash":"279ff9f9c416806ed5d0241e5aaa177fcbf45d36ea20ae65e74a5a437c13f45c"}} as unknown as DocumentNode<ExplorerBusiestQuery, ExplorerBusiestQueryVariables>;
export const ExplorerDiscussedDocument = {"__meta__":{"hash":"a646a2533d81f4bff1b35a142ba373586d916d96fd23a99144313ba3cb713bbd"}} as unknown as DocumentNode<ExplorerDiscussedQuery, ExplorerDiscussedQueryVariables>;
export const ExplorerClustersDocument = {"__meta__":{"hash":"395135ecca5f290b4853c346ae15e5a2351c91dd9e9fd49a8279ad2f4e70ec31"}} as unknown as DocumentNode<ExplorerClustersQuery, ExplorerClustersQueryVariables>;
export const ExplorerClusterDocument = {"__meta__":{"hash":"692ded460ab9b82ac1e4d1428edc4701dec5a1c1fb78e0dce0ee429e26c5c44d"}} as unknown as DocumentNode<ExplorerClusterQuery, ExplorerClusterQueryVariables>;
export const ExplorerMeetingsDocument = {"__meta__":{"hash":"bbb3d8d6334474bd801ca7af0a3e29ba433e676206a2c9a6d66e677404697710"}} as unknown as DocumentNode<ExplorerMeetingsQuery, ExplorerMeetingsQueryVariables>;
export const ExplorerNoteDocument = {"__meta__":{"hash":"f47fa8064045530bb9723356180f33a9a3410f31fe16156b8a5c9ed7fef98c5e"}} as unknown as DocumentNode<ExplorerNoteQuery, ExplorerNoteQueryVariables>;
export const ExplorerNoteTextDocument = {"__meta__":{"hash":"02391b64065deb64e5c91ae36805eebbb87c83ebcc9cad5a59ad8df5ec7bbd3b"}} as unknown as DocumentNode<ExplorerNoteTextQuery, ExplorerNoteTextQueryVariables>;
export const ExplorerNotesWithDocument = {"__meta__":{"hash":"a71ebf4cb8fb43d7ba2d2af2aad749404e0c91742ec2e8cd4a88bf552fb1d576"}} as unknown as DocumentNode<ExplorerNotesWithQuery, ExplorerNotesWithQueryVariables>;
export const ExplorerOverviewDocument = {"__meta__":{"hash":"54ea60975c4d24dad03cc725977b157767bef3c60101683f8727f8ef5ffd156e"}} as unknown as DocumentNode<ExplorerOverviewQuery, ExplorerOverviewQueryVariables>;
export const ExplorerSyncDocument = {"__meta__":{"hash":"b39aa76a0e00ca3f13469505396cc3a390f52cb4e08a08d245db4aafcbcb34fe"}} as unknown as DocumentNode<ExplorerSyncQuery, ExplorerSyncQueryVariables>;
export const ExplorerPageGuidsDocument = {"__meta__":{"hash":"839383fe0d67dec52aa74786b975773a443db69609133ae7be51b7057b8b591e"}} as unknown as DocumentNode<ExplorerPageGuidsQuery, ExplorerPageGuidsQueryVariables>;
export const ExplorerAmongDocument = {"__meta__":{"hash":"c12ba3f87a642413434776170b95c7fc4c8f67991dac14d88cf6ed0f69e65388"}} as unknown as DocumentNode<ExplorerAmongQuery, ExplorerAmongQueryVariables>;
export const ExplorerChangesDocument = {"__meta__":{"hash":"ed1a874f207705767c27c28a9b90ca1de6d6afd6b715453a24169a09476aa16b"}} as unknown as DocumentNode<ExplorerChangesSubscription, ExplorerChangesSubscriptionVariables>;
export const ExplorerPageDocument = {"__meta__":{"hash":"1f3bd0af6541b47ee920db641859798119ba097a28ef4a13df3bfb9c6fe244f7"}} as unknown as DocumentNode<ExplorerPageQuery, ExplorerPageQueryVariables>;
export const ExplorerLinksDocument = {"__meta__":{"hash":"1b8dcebae458c30e9d92dd3deda5ca3eca6319c2500eaacdab580e16b171c29e"}} as unknown as DocumentNode<ExplorerLinksQuery, ExplorerLinksQueryVariables>;
export const ExplorerMentionsDocument = {"__meta__":{"hash":"71666746b33b8a916b83c073e7cd09ebb08b27c6549ebf15370e60ec0ee9ad9d"}} as unknown as DocumentNode<ExplorerMentionsQuery, ExplorerMentionsQueryVariables>;
export const ExplorerPassagesDocument = {"__meta__":{"hash":"8973f1322ebf2ab3460c2da53c4e5c6604dcd79e8db2062ad100e5fd4c1818cd"}} as unknown as DocumentNode<ExplorerPassagesQuery, ExplorerPassagesQueryVariables>;
export const ExplorerTimelineDocument = {"__meta__":{"hash":"ee3307ef240bd4138d87d493143e27a94d7fdde6cb2f819e18f8dd98f534e18e"}} as unknown as DocumentNode<ExplorerTimelineQuery, ExplorerTimelineQueryVariables>;
export const ExplorerPeopleDocument = {"__meta__":{"hash":"123a7a69beff2e67a421ce053308a8cd4defdc25057bf1c3723c7e814782c59b"}} as unknown as DocumentNode<ExplorerPeopleQuery, ExplorerPeopleQueryVariables>;
export const ExplorerPathDocument = {"__meta__":{"hash":"097b482db1ca12a4aeb95609876dd36cade3c132514d9bcc1ef7f02a6ec599d0"}} as unknown as DocumentNode<ExplorerPathQuery, ExplorerPathQueryVariables>;
export const ExplorerPageNameDocument = {"__meta__":{"hash":"5095c3e87e68e5e0f6cfcd904c8a19f13adc0888092c2424a883ab56cb48b66e"}} as unknown as DocumentNode<ExplorerPageNameQuery, ExplorerPageNameQueryVariables>;
export const ExplorerSearchDocument = {"__meta__":{"hash":"414324a4ce2c40827b18fa9309ee2373fbb8de4b0c6821146548b7543c3eea5c"}} as unknown as DocumentNode<ExplorerSearchQuery, ExplorerSearchQueryVariables>;
export const ExplorerWorkspacesDocument = {"__meta__":{"hash":"735a9f8974a320551d5a26908d883404d35aba95d66e06be6d6267a32c4b0970"}} as unknown as DocumentNode<ExplorerWorkspacesQuery, ExplorerWorkspacesQueryVariables>;
export const AskWikiDocument = {"__meta__":{"hash":"35e599a30e3ea8bf9ac12fc444b0f3257d193444e9ef547676729bc9e1b13060"}} as unknown as DocumentNode<AskWikiQuery, AskWikiQueryVariables>;
export const BriefWikiPageDocument = {"__meta__":{"hash":"51dfbfa0d0ffd973054c95ce825359877d51068314696d392f9094a09f1918cb"}} as unknown as DocumentNode<BriefWikiPageQuery, BriefWikiPageQueryVariables>;
export const FindWikiPathDocument = {"__meta__":{"hash":"5507d2fb6752f4c450fbae286a88719011d89a58153a8b20cd6c907241aadd78"}} as unknown as DocumentNode<FindWikiPathQuery, FindWikiPathQueryVariables>;
export const GetWikiDigestDocument = {"__meta__":{"hash":"34c74d045c35ea784a0aa893a63d5955963a238adee69b7aa804c33d7f360a2c"}} as unknown as DocumentNode<GetWikiDigestQuery, GetWikiDigestQueryVariables>;
export const GetWikiGraphDocument = {"__meta__":{"hash":"e4c9e6311efbb7fad3a206604c522882bfaf8b9c4fc98ddcb3655d68b446e838"}} as unknown as DocumentNode<GetWikiGraphQuery, GetWikiGraphQueryVariables>;
export const GetWikiHistoryDocument = {"__meta__":{"hash":"5692b436958ae1eafe23081a5678d6e3a31a20e6208d83e1a00872b0017d7ba2"}} as unknown as DocumentNode<GetWikiHistoryQuery, GetWikiHistoryQueryVariables>;
export const GetWikiNoteDocument = {"__meta__":{"hash":"69faf662536251e84346ae321a0e830b2b83ea4966d503b38392d84f8257a772"}} as unknown as DocumentNode<GetWikiNoteQuery, GetWikiNoteQueryVariables>;
export const GetWikiOverviewDocument = {"__meta__":{"hash":"345c37876ff45c6ddaf26f2e5d648d9187f70ce8d005cee94362fa428347af58"}} as unknown as DocumentNode<GetWikiOverviewQuery, GetWikiOverviewQueryVariables>;
export const GetWikiPageDocument = {"__meta__":{"hash":"713487466fff65a1d049d2c1e8ad1ea954e974895071b11e3582c60719c28928"}} as unknown as DocumentNode<GetWikiPageQuery, GetWikiPageQueryVariables>;
export const GetWikiTimelineDocument = {"__meta__":{"hash":"ac706dac2f6ab466cfb60ba0e489967fa3d4605df5a1654f5545c4c64c726550"}} as unknown as DocumentNode<GetWikiTimelineQuery, GetWikiTimelineQueryVariables>;
export const ListRelatedPagesDocument = {"__meta__":{"hash":"a686ff2246176750488763b304b2ac29a147cf46811cd593093468e458d3b71e"}} as unknown as DocumentNode<ListRelatedPagesQuery, ListRelatedPagesQueryVariables>;
export const ListSharedNotesDocument = {"__meta__":{"hash":"ae0ab35cbbc3ba299ffb4cf44c578fd52f974e856efd504de8a598c8395f9a0b"}} as unknown as DocumentNode<ListSharedNotesQuery, ListSharedNotesQueryVariables>;
export const ListWikiChangesDocument = {"__meta__":{"hash":"d5c5e3e01178e59b471f36b477272c2383f52ae0f396ea7047babd803b38c732"}} as unknown as DocumentNode<ListWikiChangesQuery, ListWikiChangesQueryVariables>;
export const ListWikiMentionsDocument = {"__meta__":{"hash":"d05455e76dece6e951e119088eb5b609407340dfee85836b629090de47307abb"}} as unknown as DocumentNode<ListWikiMentionsQuery, ListWikiMentionsQueryVariables>;
export const ListWikiNotesDocument = {"__meta__":{"hash":"a6391ed2ae63446bbeb792180e1f25a2ed32822e99d9f4fb7598bdda94d50552"}} as unknown as DocumentNode<ListWikiNotesQuery, ListWikiNotesQueryVariables>;
export const ListWorkspacesDocument = {"__meta__":{"hash":"424e4da02bb7c762190329848677223ca627365e8f615ab6ea3ebc6ed5c4eec2"}} as unknown as DocumentNode<ListWorkspacesQuery, ListWorkspacesQueryVariables>;
export const SearchWikiTextDocument = {"__meta__":{"hash":"eff02703c018eb00da538bb73b2860014ff4566ed978664d68f6d80a0091f288"}} as unknown as DocumentNode<SearchWikiTextQuery, SearchWikiTextQueryVariables>;
export const SearchWikiDocument = {"__meta__":{"hash":"c70dc2cc8a9ecf0dce8d94dfae4e0db0352c3dd8f86b6c026de3335f285569c9"}} as unknown as DocumentNode<SearchWikiQuery, SearchWikiQueryVariables>;