// The shapes of Tiro's replies. They require only what the gateway needs and drop unknown fields.
import * as z from "zod";

const guid = z.string().min(1);
// GraphQL's Int has 32 bits.
const count = z.int32().nonnegative();
const timestamp = z.iso.datetime({ offset: true, local: true });
// JSON.parse has already rounded a number past 2^53, so such an id is refused rather than passed on wrong.
const numericId = z.union([z.int(), z.string().min(1)]);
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

const folder = z.object({ id: folderId, title: z.string(), parentId: folderId.nullish() });
export const folders = z.array(folder);

const node = z.object({
  guid,
  canonicalName: z.string(),
  pageType: z.string(),
  entitySubtype: z.string().nullish(),
  extractionStatus: z.string().nullish(),
  mentionCountVisible: count.nullish(),
});

const row = node.extend({
  aliasCount: count.nullish(),
  linkCountIn: count.nullish(),
  linkCountOut: count.nullish(),
  createdAt: timestamp.nullish(),
  updatedAt: timestamp.nullish(),
  lastUpdatedVisible: z.string().nullish(),
  description: z.string().nullish(),
  descriptionStatus: z.string().nullish(),
  regenerationAvailable: z.boolean().nullish(),
});

export const ROW_FIELDS = row.keyof().options;

const edge = z.object({
  guid,
  sourcePageGuid: guid,
  targetPageGuid: guid,
  linkType: z.string(),
  isDirectional: z.boolean(),
  linkTypeDisplayEn: z.string().nullish(),
  linkTypeDisplayKo: z.string().nullish(),
});

const mention = z.object({
  guid,
  noteId: numericId,
  kind: z.string(),
  extractedText: z.string(),
  createdAt: timestamp,
  sourceUserId: numericId.nullish(),
  paragraphId: numericId.nullish(),
  paragraphUuid: z.string().nullish(),
  confidence: z.number().nullish(),
  // Only a folder of notes sends these two.
  noteTitle: z.string().nullish(),
  notePath: z.string().nullish(),
});

const alias = z.union([
  z.string(),
  z.object({ alias: z.string() }).transform((entry) => entry.alias),
  z.object({ name: z.string() }).transform((entry) => entry.name),
]);

// Only a folder of notes sends a score.
const hit = row.extend({ score: z.number().nullish() });
const nextCursor = z.string().nullish();

export const rows = z.object({ content: z.array(hit), nextCursor });
export const mentions = z.object({ content: z.array(mention), nextCursor });
export const graph = z.object({ nodes: z.array(node), edges: z.array(edge) });
export const page = row.extend({ aliases: z.array(alias), links: z.array(edge) });

/** `page`, but a part of another shape is left out, so that it fails only the field that needs it. */
export const pageInParts = row.extend({
  aliases: page.shape.aliases.optional().catch(undefined),
  links: page.shape.links.optional().catch(undefined),
});

export type WorkspaceRow = z.output<typeof workspace>;
export type Folder = z.output<typeof folder>;
export type Node = z.output<typeof node>;
export type Row = z.output<typeof row>;
export type Hit = z.output<typeof hit>;
export type Page = z.output<typeof page>;
export type Edge = z.output<typeof edge>;
export type Mention = z.output<typeof mention>;
export type Graph = z.output<typeof graph>;

export interface List<Item> {
  content: Item[];
  nextCursor?: string | null;
}
