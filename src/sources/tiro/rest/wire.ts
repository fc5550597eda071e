// The shapes of Tiro's replies, read into the mirror's model. They require only what the gateway needs.

import * as z from "zod";
import type { Folder, Link, Mention, Row, Summary } from "../../../mirror/model.ts";
import type { ListedNote } from "../../../mirror/tiro/listed-notes.ts";

/** Tiro may send null or leave the field out. */
function optional<Value>(type: z.ZodType<Value>): z.ZodType<Value | null> {
  return type.nullable().default(null);
}

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<List<Item>> {
  return z.object({ content: z.array(item), nextCursor: z.string().nullish() });
}

const guid = z.string().min(1);
const text = optional(z.string());
// GraphQL's Int has 32 bits.
const count = optional(z.int32().nonnegative());
const timestamp = z.iso.datetime({ offset: true, local: true });
// JSON.parse has already rounded a number past 2^53, so such an id is refused rather than passed on wrong.
const numericId = z.union([z.int(), z.string().min(1)]).transform(String);
const folderId = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number)
    .pipe(z.int()),
]);

const workspace = z.object({ guid, name: z.string(), isWikiEnabled: z.boolean() });
export const workspaces = z.object({ workspaces: z.array(workspace) });
export const home = z.object({ guid });
export const folders: z.ZodType<Folder[]> = z.array(
  z.object({ id: folderId, title: z.string(), parentId: optional(folderId) }),
);

const nodeShape = z.object({
  guid,
  canonicalName: z.string(),
  pageType: z.string(),
  entitySubtype: text,
  extractionStatus: text,
  mentionCountVisible: count,
});

const rowShape = nodeShape.extend({
  aliasCount: count,
  linkCountIn: count,
  linkCountOut: count,
  createdAt: optional(timestamp),
  updatedAt: optional(timestamp),
  lastUpdatedVisible: text,
  description: text,
  descriptionStatus: text,
  regenerationAvailable: optional(z.boolean()),
});

function toSummary(node: z.output<typeof nodeShape>): Summary {
  const { guid, canonicalName: name, pageType, entitySubtype: subtype, extractionStatus } = node;
  return { guid, name, pageType, subtype, extractionStatus, mentionCount: node.mentionCountVisible };
}

function toRow(row: z.output<typeof rowShape>): Row {
  const { description, descriptionStatus, regenerationAvailable, aliasCount, createdAt, updatedAt } = row;
  return {
    ...toSummary(row),
    ...{ description, descriptionStatus, regenerationAvailable, aliasCount, createdAt, updatedAt },
    incomingLinkCount: row.linkCountIn,
    outgoingLinkCount: row.linkCountOut,
    lastMentionedAt: row.lastUpdatedVisible,
  };
}

const link = z
  .object({
    guid,
    sourcePageGuid: guid,
    targetPageGuid: guid,
    linkType: z.string(),
    isDirectional: z.boolean(),
    linkTypeDisplayEn: text,
    linkTypeDisplayKo: text,
  })
  .transform(
    (edge): Link => ({
      guid: edge.guid,
      source: edge.sourcePageGuid,
      target: edge.targetPageGuid,
      type: edge.linkType,
      isDirectional: edge.isDirectional,
      labelEn: edge.linkTypeDisplayEn,
      labelKo: edge.linkTypeDisplayKo,
    }),
  );

const mention = z
  .object({
    guid,
    noteId: numericId,
    kind: z.string(),
    extractedText: z.string(),
    createdAt: timestamp,
    sourceUserId: optional(numericId),
    paragraphId: optional(numericId),
    paragraphUuid: text,
    confidence: optional(z.number()),
  })
  .transform(({ extractedText, ...rest }): GivenMention => ({ ...rest, text: extractedText }));

const alias = z.union([
  z.string(),
  z.object({ alias: z.string() }).transform((entry) => entry.alias),
  z.object({ name: z.string() }).transform((entry) => entry.name),
]);

const note = z
  .object({
    guid,
    title: text,
    createdAt: timestamp,
    updatedAt: timestamp,
    recordingStartAt: optional(timestamp),
    // A page may link to it, so any other scheme is dropped.
    webUrl: optional(z.url({ protocol: /^https?$/ })).catch(null),
    participants: optional(z.array(z.object({ name: text }))),
  })
  .transform(
    ({ guid, title, createdAt, updatedAt, recordingStartAt, webUrl, participants }): ListedNote => ({
      guid,
      version: updatedAt,
      details: {
        title,
        url: webUrl,
        date: recordingStartAt ?? createdAt,
        participants: participants?.flatMap(({ name }) => (name?.trim() ? { name } : [])) ?? [],
      },
    }),
  );

/** Only its type tells whether it is HTML. */
const content = z
  .object({ type: text, content: text })
  .transform(({ type, content }): Content => ({ text: content?.trim() ?? "", isHtml: /html/i.test(type ?? "") }));
const segment = z
  .object({ content: text, speaker: optional(z.object({ label: text, personName: text })) })
  .transform(({ content, speaker }) => ({
    text: content?.trim() ?? "",
    label: speaker?.label ?? "",
    name: speaker?.personName?.trim() || undefined,
  }));

const paragraph = z
  .object({
    uuid: guid,
    transcript: optional(content),
    locked: optional(z.boolean()),
    // Speakers of another shape cost only the speakers.
    diarizedSegments: z.array(segment).catch([]),
  })
  .transform(({ uuid, transcript, locked, diarizedSegments }): Paragraph => {
    const none = { text: "", isHtml: false };
    return locked ? { uuid, ...none, segments: [] } : { uuid, ...(transcript ?? none), segments: diarizedSegments };
  });

export const summaries = z
  .object({ content: z.array(z.object({ id: numericId, createdAt: optional(timestamp).catch(null) })) })
  .transform(({ content }) => content);
export const summary = z.object({ content }).transform(({ content }) => content);

export const rows = listOf(rowShape.transform(toRow));
export const mentions = listOf(mention);
export const notes = listOf(note);
export const paragraphs = listOf(paragraph);
export const graph = z
  .object({ nodes: z.array(nodeShape.transform(toSummary)), edges: z.array(link) })
  .transform(({ nodes, edges }): Graph => ({ pages: nodes, links: edges }));

/** The single-page route as it is inferred to be. */
export const page = rowShape
  .extend({ aliases: z.array(alias), links: z.array(link) })
  .transform(({ aliases, links, ...row }) => ({ row: toRow(row), aliases, links }));

/** `page`, but a part of another shape is left out, so that it fails only the field that needs it. */
export const pageInParts = rowShape
  .extend({
    aliases: z.array(alias).optional().catch(undefined),
    links: z.array(link).optional().catch(undefined),
    mentions: z.array(mention).optional().catch(undefined),
  })
  .transform(({ aliases, links, mentions, ...row }): PageParts => ({ row: toRow(row), aliases, links, mentions }));

export type GivenMention = Omit<Mention, "page" | "passage" | "isDated">;

export interface Content {
  text: string;
  isHtml: boolean;
}

/** One that is locked has no text and no segments. */
export interface Paragraph extends Content {
  uuid: string;
  /** `label` tells its speakers apart, and `name` is there once someone has named them. */
  segments: { text: string; label: string; name: string | undefined }[];
}

export interface Graph {
  pages: Summary[];
  links: Link[];
}

export interface PageParts {
  row: Row;
  aliases?: string[];
  links?: Link[];
  /** Perhaps only some of them. */
  mentions?: GivenMention[];
}

export interface List<Item> {
  content: Item[];
  nextCursor?: string | null;
}
