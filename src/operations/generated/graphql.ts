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
  /** An ISO 8601 moment, such as 2026-03-01T09:30:00Z. Input may be a date alone or lack an offset; both mean UTC. */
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

/** An order of mentions, by createdAt. */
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
  /** The passage lists them as an attendee. Not on Tiro. */
  | 'PARTICIPANT'
  /** They said it. Not on Tiro. */
  | 'SPEAKER';

/** What a passage is. All of Tiro's are TEXT. */
export type WikiPassageKind =
  /** Something that the note records as decided. */
  | 'DECISION'
  /** A task that is ticked off. */
  | 'DONE_TASK'
  /** A heading. */
  | 'HEADING'
  /** Something still to be done. */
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

/** The length of a period, in UTC. */
export type WikiTimeUnit =
  /** A day. */
  | 'DAY'
  /** A calendar month. */
  | 'MONTH'
  /** A week, from Monday. */
  | 'WEEK'
  /** A calendar year. */
  | 'YEAR';

export type PageDotFragment = { guid: string, name: string, pageType: string, entitySubtype?: string | null, mentionCount?: number | null };

export type LinkLineFragment = { guid: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string };

export type ExplorerOverviewQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  limit: Scalars['Int']['input'];
}>;


export type ExplorerOverviewQuery = { workspace?: { graph?: { truncated: boolean, pages: Array<{ guid: string, name: string, pageType: string, entitySubtype?: string | null, mentionCount?: number | null }>, links: Array<{ guid: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string }> } | null } | null };

export type ExplorerPageQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
}>;


export type ExplorerPageQuery = { workspace?: { page?: { description?: string | null, aliases?: Array<string> | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, mentionCount?: number | null } | null } | null };

export type ExplorerLinksQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerLinksQuery = { workspace?: { page?: { links?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ link: { guid: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string }, node?: { guid: string, name: string, pageType: string, entitySubtype?: string | null, mentionCount?: number | null } | null }> } | null } | null } | null };

export type ExplorerMentionsQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  page: Scalars['ID']['input'];
  first: Scalars['Int']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ExplorerMentionsQuery = { workspace?: { page?: { mentions?: { nextCursor?: string | null, totalCount?: number | null, items: Array<{ text: string, createdAt: string, note: { noteId: string, title?: string | null } }> } | null } | null } | null };

export type ExplorerPathQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  from: Scalars['String']['input'];
  to: Scalars['String']['input'];
  maxHops: Scalars['Int']['input'];
}>;


export type ExplorerPathQuery = { workspace?: { start?: { guid: string } | null, path?: { isExhaustive: boolean, pages: Array<{ description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, mentionCount?: number | null }>, links: Array<{ guid: string, label: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string }> } | null } | null };

export type ExplorerSearchQueryVariables = Exact<{
  workspace: Scalars['ID']['input'];
  keyword: Scalars['String']['input'];
  first: Scalars['Int']['input'];
}>;


export type ExplorerSearchQuery = { workspace?: { search?: Array<{ page: { description?: string | null, guid: string, name: string, pageType: string, entitySubtype?: string | null, mentionCount?: number | null } }> | null } | null };

export type ExplorerWorkspacesQueryVariables = Exact<{ [key: string]: never; }>;


export type ExplorerWorkspacesQuery = { workspaces: Array<{ guid: string, name: string, isWikiEnabled: boolean } | null>, workspace?: { guid: string } | null };

export type BriefWikiPageQueryVariables = Exact<{
  name: Scalars['String']['input'];
  since?: InputMaybe<Scalars['DateTime']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type BriefWikiPageQuery = { workspace?: { page?: { description?: string | null, aliases?: Array<string> | null, updatedAt?: string | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, mentions?: { totalCount?: number | null, content: Array<{ text: string, createdAt: string, note: { noteId: string, title?: string | null, path?: string | null } }> } | null, links?: { totalCount?: number | null, content: Array<{ direction: LinkDirection, link: { type: string, label: string }, page?: { mentionCount?: number | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, latest?: { content: Array<{ text: string, createdAt: string, note: { noteId: string, title?: string | null, path?: string | null } }> } | null } | null }> } | null } | null } | null };

export type FindWikiPathQueryVariables = Exact<{
  from: Scalars['String']['input'];
  to: Scalars['String']['input'];
  maxHops?: InputMaybe<Scalars['Int']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type FindWikiPathQuery = { workspace?: { path?: { isExhaustive: boolean, pages: Array<{ name: string, pageType: string, entitySubtype?: string | null, pageGuid: string }>, links: Array<{ label: string, type: string, isDirectional: boolean, sourcePageGuid: string, targetPageGuid: string, source?: { name: string } | null, target?: { name: string } | null }> } | null } | null };

export type PageRefFragment = { name: string, pageType: string, entitySubtype?: string | null, pageGuid: string };

export type QuoteFragment = { paragraphId?: string | null, paragraphUuid?: string | null, kind: string, createdAt: string, extractedText: string, note: { noteId: string, title?: string | null, path?: string | null } };

export type CitationFragment = { text: string, createdAt: string, note: { noteId: string, title?: string | null, path?: string | null } };

export type SyncStateFragment = { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null };

export type NoteRefFragment = { noteId: string, title?: string | null, path?: string | null, url?: string | null };

export type ExcerptFragment = { excerpt: string, date?: string | null, line?: number | null, passageId: string, speaker?: { name: string } | null, note: { noteId: string, title?: string | null, path?: string | null, url?: string | null } };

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


export type GetWikiNoteQuery = { workspace?: { note?: { date?: string | null, tags: Array<string>, noteId: string, title?: string | null, path?: string | null, url?: string | null, participants: Array<{ name: string }>, passages?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ line?: number | null, kind: WikiPassageKind, passageId: string, text: string, speaker?: { name: string } | null }> } | null } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type GetWikiOverviewQueryVariables = Exact<{
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiOverviewQuery = { workspace?: { name: string, stats?: { pageCount: number, linkCount: number, mentionCount: number, noteCount: number, firstDate?: string | null, lastDate?: string | null, pageTypes: Array<{ value: string, count: number }>, subtypes: Array<{ value: string, count: number }>, linkTypes: Array<{ value: string, count: number }>, tags: Array<{ value: string, count: number }> } | null, clusters?: Array<{ size: number, pages: Array<{ name: string }> }> | null, trending?: Array<{ count: number, countBefore: number, page: { name: string, pageType: string, entitySubtype?: string | null, pageGuid: string } }> | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type GetWikiPageQueryVariables = Exact<{
  pageGuid: Scalars['ID']['input'];
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiPageQuery = { workspace?: { page?: { description?: string | null, descriptionStatus?: string | null, regenerationAvailable?: boolean | null, mentionCount?: number | null, aliasCount?: number | null, incomingLinkCount?: number | null, outgoingLinkCount?: number | null, createdAt?: string | null, updatedAt?: string | null, aliases?: Array<string> | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, mentions?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ paragraphId?: string | null, paragraphUuid?: string | null, kind: string, createdAt: string, extractedText: string, note: { noteId: string, title?: string | null, path?: string | null } }> } | null, links?: { totalCount?: number | null, content: Array<{ direction: LinkDirection, link: { type: string, label: string }, page?: { name: string, pageType: string, entitySubtype?: string | null, pageGuid: string } | null }> } | null } | null } | null };

export type GetWikiTimelineQueryVariables = Exact<{
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  unit?: InputMaybe<WikiTimeUnit>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type GetWikiTimelineQuery = { workspace?: { timeline?: { totalCount?: number | null, content?: Array<{ start: string, count: number, noteCount: number }> | null } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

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


export type ListRelatedPagesQuery = { workspace?: { related?: { totalCount?: number | null, passageCount?: number | null, content?: Array<{ count: number, page: { name: string, entitySubtype?: string | null, pageGuid: string }, latest: { excerpt: string, date?: string | null, line?: number | null, passageId: string, speaker?: { name: string } | null, note: { noteId: string, title?: string | null, path?: string | null, url?: string | null } } }> | null } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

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


export type ListWikiChangesQuery = { workspace?: { pages?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ createdAt?: string | null, updatedAt?: string | null, name: string, pageType: string, entitySubtype?: string | null, pageGuid: string, mentions?: { totalCount?: number | null, content: Array<{ text: string, createdAt: string, note: { noteId: string, title?: string | null, path?: string | null } }> } | null }> } | null } | null };

export type ListWikiMentionsQueryVariables = Exact<{
  pageGuid: Scalars['ID']['input'];
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type ListWikiMentionsQuery = { workspace?: { page?: { mentions?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ paragraphId?: string | null, paragraphUuid?: string | null, kind: string, createdAt: string, extractedText: string, note: { noteId: string, title?: string | null, path?: string | null } }> } | null } | null } | null };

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


export type ListWikiNotesQuery = { workspace?: { notes?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ date?: string | null, noteId: string, title?: string | null, path?: string | null, url?: string | null, participants: Array<{ name: string }>, pages?: Array<{ page: { name: string } }> | null }> } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type ListWorkspacesQueryVariables = Exact<{ [key: string]: never; }>;


export type ListWorkspacesQuery = { workspaces: Array<{ guid: string, name: string, isWikiEnabled: boolean } | null> };

export type SearchWikiTextQueryVariables = Exact<{
  text?: InputMaybe<Scalars['String']['input']>;
  about?: InputMaybe<Array<Scalars['String']['input']> | Scalars['String']['input']>;
  speaker?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<WikiPassageKind>;
  since?: InputMaybe<Scalars['DateTime']['input']>;
  until?: InputMaybe<Scalars['DateTime']['input']>;
  orderBy?: InputMaybe<WikiPassageOrder>;
  limit?: InputMaybe<Scalars['Int']['input']>;
  cursor?: InputMaybe<Scalars['String']['input']>;
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type SearchWikiTextQuery = { workspace?: { passages?: { nextCursor?: string | null, totalCount?: number | null, content: Array<{ kind: WikiPassageKind, headings: Array<string>, excerpt: string, date?: string | null, line?: number | null, passageId: string, speaker?: { name: string } | null, note: { noteId: string, title?: string | null, path?: string | null, url?: string | null } }> } | null, sync?: { isComplete: boolean, pagesDone: number, pagesTotal?: number | null, hasWholeNotes: boolean, notice?: string | null } | null } | null };

export type SearchWikiQueryVariables = Exact<{
  keyword: Scalars['String']['input'];
  workspaceGuid?: InputMaybe<Scalars['ID']['input']>;
}>;


export type SearchWikiQuery = { workspace?: { results?: Array<{ pageGuid: string, name: string, pageType: string, relevance: number }> | null } | null };

export const PageDotFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageDot"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"pageType"}},{"kind":"Field","name":{"kind":"Name","value":"entitySubtype"}},{"kind":"Field","name":{"kind":"Name","value":"mentionCount"}}]}}]} as unknown as DocumentNode<PageDotFragment, unknown>;
export const LinkLineFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"LinkLine"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Edge"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isDirectional"}},{"kind":"Field","name":{"kind":"Name","value":"sourcePageGuid"}},{"kind":"Field","name":{"kind":"Name","value":"targetPageGuid"}}]}}]} as unknown as DocumentNode<LinkLineFragment, unknown>;
export const PageRefFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"PageRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"pageGuid"},"name":{"kind":"Name","value":"guid"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"pageType"}},{"kind":"Field","name":{"kind":"Name","value":"entitySubtype"}}]}}]} as unknown as DocumentNode<PageRefFragment, unknown>;
export const QuoteFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Quote"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Mention"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}}]}},{"kind":"Field","name":{"kind":"Name","value":"paragraphId"}},{"kind":"Field","name":{"kind":"Name","value":"paragraphUuid"}},{"kind":"Field","alias":{"kind":"Name","value":"extractedText"},"name":{"kind":"Name","value":"text"}},{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}}]}}]} as unknown as DocumentNode<QuoteFragment, unknown>;
export const CitationFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Citation"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Mention"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"text"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}}]}}]}}]} as unknown as DocumentNode<CitationFragment, unknown>;
export const SyncStateFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"SyncState"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiSync"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"isComplete"}},{"kind":"Field","name":{"kind":"Name","value":"pagesDone"}},{"kind":"Field","name":{"kind":"Name","value":"pagesTotal"}},{"kind":"Field","name":{"kind":"Name","value":"hasWholeNotes"}},{"kind":"Field","name":{"kind":"Name","value":"notice"}}]}}]} as unknown as DocumentNode<SyncStateFragment, unknown>;
export const NoteRefFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]} as unknown as DocumentNode<NoteRefFragment, unknown>;
export const ExcerptFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Excerpt"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiPassage"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"passageId"},"name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"excerpt"}},{"kind":"Field","name":{"kind":"Name","value":"date"}},{"kind":"Field","name":{"kind":"Name","value":"line"}},{"kind":"Field","name":{"kind":"Name","value":"speaker"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"note"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NoteRef"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NoteRef"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"WikiNote"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"noteId"}},{"kind":"Field","name":{"kind":"Name","value":"title"}},{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"url"}}]}}]} as unknown as DocumentNode<ExcerptFragment, unknown>;
export const ExplorerOverviewDocument = {"__meta__":{"hash":"c928f768acd8c4cc42aa5bc067664c48ae43d35cce568eaf7e732f31e38c9d98"}} as unknown as DocumentNode<ExplorerOverviewQuery, ExplorerOverviewQueryVariables>;
export const ExplorerPageDocument = {"__meta__":{"hash":"05974f1e5f4dc89a0f8dbb75e3ba6d44ca4cadeecb3932c947a62acabc2651d7"}} as unknown as DocumentNode<ExplorerPageQuery, ExplorerPageQueryVariables>;
export const ExplorerLinksDocument = {"__meta__":{"hash":"ce38252d9aafdc94a37195bdfbb4d4996f34ae0d69e6a9482f99c7c8ea0a5b25"}} as unknown as DocumentNode<ExplorerLinksQuery, ExplorerLinksQueryVariables>;
export const ExplorerMentionsDocument = {"__meta__":{"hash":"13ec2a75b221a5ccb884b6e03b4ce26ea9df4a87894e7bc9022e3d01dc5924f4"}} as unknown as DocumentNode<ExplorerMentionsQuery, ExplorerMentionsQueryVariables>;
export const ExplorerPathDocument = {"__meta__":{"hash":"f8f58dfa737dfea7e2b028de206382c87d9ab79fa6ab31553528655d9442c03c"}} as unknown as DocumentNode<ExplorerPathQuery, ExplorerPathQueryVariables>;
export const ExplorerSearchDocument = {"__meta__":{"hash":"6e3272ea62d456986a3e94161e2cbf9a8d098994b809e552f6417bd967fdb59a"}} as unknown as DocumentNode<ExplorerSearchQuery, ExplorerSearchQueryVariables>;
export const ExplorerWorkspacesDocument = {"__meta__":{"hash":"735a9f8974a320551d5a26908d883404d35aba95d66e06be6d6267a32c4b0970"}} as unknown as DocumentNode<ExplorerWorkspacesQuery, ExplorerWorkspacesQueryVariables>;
export const BriefWikiPageDocument = {"__meta__":{"hash":"baaede34dc5cbc613a48a52707404676838543c193b1802f90055edd5028a139"}} as unknown as DocumentNode<BriefWikiPageQuery, BriefWikiPageQueryVariables>;
export const FindWikiPathDocument = {"__meta__":{"hash":"5507d2fb6752f4c450fbae286a88719011d89a58153a8b20cd6c907241aadd78"}} as unknown as DocumentNode<FindWikiPathQuery, FindWikiPathQueryVariables>;
export const GetWikiGraphDocument = {"__meta__":{"hash":"e4c9e6311efbb7fad3a206604c522882bfaf8b9c4fc98ddcb3655d68b446e838"}} as unknown as DocumentNode<GetWikiGraphQuery, GetWikiGraphQueryVariables>;
export const GetWikiNoteDocument = {"__meta__":{"hash":"3ea385f28160acbbe2e84e11a4dc73ab1e342bb0437d2dae7018ad356086c799"}} as unknown as DocumentNode<GetWikiNoteQuery, GetWikiNoteQueryVariables>;
export const GetWikiOverviewDocument = {"__meta__":{"hash":"35184f1ee5c739bbad5eb03ba865bd6a45eb5240302624aeb12c93267744cbfd"}} as unknown as DocumentNode<GetWikiOverviewQuery, GetWikiOverviewQueryVariables>;
export const GetWikiPageDocument = {"__meta__":{"hash":"4e1d6612b3503de017a0d6b311cdfeba0bb807375dde4d0673f80913f6139f60"}} as unknown as DocumentNode<GetWikiPageQuery, GetWikiPageQueryVariables>;
export const GetWikiTimelineDocument = {"__meta__":{"hash":"38561b657ae6fa655afa88e278f891c3bcc021df6ed5b5a8b5835e8f146506c7"}} as unknown as DocumentNode<GetWikiTimelineQuery, GetWikiTimelineQueryVariables>;
export const ListRelatedPagesDocument = {"__meta__":{"hash":"d13a691ed3acb370cb8f422b1a5dbb3abfc5a080aebe8af04efb5b12258b5447"}} as unknown as DocumentNode<ListRelatedPagesQuery, ListRelatedPagesQueryVariables>;
export const ListSharedNotesDocument = {"__meta__":{"hash":"ae0ab35cbbc3ba299ffb4cf44c578fd52f974e856efd504de8a598c8395f9a0b"}} as unknown as DocumentNode<ListSharedNotesQuery, ListSharedNotesQueryVariables>;
export const ListWikiChangesDocument = {"__meta__":{"hash":"50da37f0e6e6bd16acb7b30b37dfa6817415907717f04fe2f99110f19fdccf9a"}} as unknown as DocumentNode<ListWikiChangesQuery, ListWikiChangesQueryVariables>;
export const ListWikiMentionsDocument = {"__meta__":{"hash":"c8b6dab5c8f5ae9df8db76bb3524c86d7020a8f5f3577b9d6e58f5168c966bda"}} as unknown as DocumentNode<ListWikiMentionsQuery, ListWikiMentionsQueryVariables>;
export const ListWikiNotesDocument = {"__meta__":{"hash":"3068a8d7320f1bd2e45093618e5b2bc343547dfdb6b176090f6aa84e80791d3c"}} as unknown as DocumentNode<ListWikiNotesQuery, ListWikiNotesQueryVariables>;
export const ListWorkspacesDocument = {"__meta__":{"hash":"424e4da02bb7c762190329848677223ca627365e8f615ab6ea3ebc6ed5c4eec2"}} as unknown as DocumentNode<ListWorkspacesQuery, ListWorkspacesQueryVariables>;
export const SearchWikiTextDocument = {"__meta__":{"hash":"69cd76d2cce5651c9844f00aca6e55103d1efb9b4beda7f2b9890d34f85499ef"}} as unknown as DocumentNode<SearchWikiTextQuery, SearchWikiTextQueryVariables>;
export const SearchWikiDocument = {"__meta__":{"hash":"c70dc2cc8a9ecf0dce8d94dfae4e0db0352c3dd8f86b6c026de3335f285569c9"}} as unknown as DocumentNode<SearchWikiQuery, SearchWikiQueryVariables>;