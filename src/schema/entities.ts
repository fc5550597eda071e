import { assertUnionType, type GraphQLResolveInfo, type GraphQLSchema, getNamedType } from "graphql";
import * as z from "zod";
import { isWikiError } from "../errors.ts";
import { badInput, checkGuid } from "../primitives/bad-input.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Directory } from "../wiki/directory.ts";
import { pageByGuid, pageByName } from "../wiki/names.ts";
import { findNote } from "../wiki/notes.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { checkText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { WikiNoteRef, WikiPageRef, WorkspaceRef } from "./refs.ts";

builder.asEntity(WorkspaceRef, {
  key: builder.selection<{ guid: string }>("guid"),
  resolveReference: async ({ guid }, { directory }) => directory.find(guid),
});

builder.asEntity(WikiPageRef, {
  key: [
    builder.selection<{ workspaceGuid: string; guid: string }>("workspaceGuid guid"),
    builder.selection<{ workspaceGuid: string; name: string }>("workspaceGuid name"),
  ],
  resolveReference: (key, { directory }) =>
    orNull(directory, key.workspaceGuid, (wiki) =>
      "guid" in key ? pageByGuid(wiki, checkGuid(key.guid, "guid")) : pageByName(wiki, checkText("name", key.name)),
    ),
});

builder.asEntity(WikiNoteRef, {
  key: builder.selection<{ workspaceGuid: string; noteId: string }>("workspaceGuid noteId"),
  resolveReference: ({ workspaceGuid, noteId }, { directory }) =>
    orNull(directory, workspaceGuid, (wiki) => wiki.whole(() => findNote(wiki, { noteId }))),
});

/** Another subgraph may well refer to something that has since been deleted. */
async function orNull<Entity>(
  directory: Directory,
  workspaceGuid: string,
  find: (wiki: Wiki) => Maybe<Entity>,
): Promise<Entity | null> {
  const workspace = await directory.find(checkGuid(workspaceGuid, "workspaceGuid"));
  try {
    return await workspace.wiki(find);
  } catch (error) {
    if (isWikiError(error, "NOT_FOUND")) return null;
    throw error;
  }
}

const id = z.union([z.string(), z.int().transform(String)]);
const representation = z.union([
  z.object({ __typename: z.literal("Workspace"), guid: id }),
  z.object({ __typename: z.literal("WikiPage"), workspaceGuid: id, guid: id }),
  z.object({ __typename: z.literal("WikiPage"), workspaceGuid: id, name: z.string() }),
  z.object({ __typename: z.literal("WikiNote"), workspaceGuid: id, noteId: id }),
]);

/** Apollo's `_entities` trusts its input, and fails the whole list on one bad entry. This fails that entry alone. */
export function checkRepresentations(schema: GraphQLSchema): void {
  const field = schema.getQueryType()?.getFields()._entities;
  const resolveAll = field?.resolve;
  if (!field || !resolveAll) throw new Error("The federation plugin made no _entities field");
  field.resolve = (root, { representations }: { representations: unknown[] }, context, info) =>
    representations.flatMap((entry) => {
      const parsed = representation.safeParse(entry);
      if (parsed.success) return resolveAll(root, { representations: [parsed.data] }, context, info);
      return badInput(
        "representations",
        `must each be a ${workspaceTypeName(info)} with a guid, a WikiPage with a workspaceGuid and a guid or a name, or a WikiNote with a workspaceGuid and a noteId.`,
      );
    });
}

/** `/subgraph` has a name of its own for that type. */
function workspaceTypeName({ returnType }: GraphQLResolveInfo): string | undefined {
  const entities = assertUnionType(getNamedType(returnType)).getTypes();
  return entities.find(({ name }) => name.endsWith("Workspace"))?.name;
}
