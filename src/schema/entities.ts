import type { GraphQLSchema } from "graphql";
import * as z from "zod";
import { isWikiError } from "../errors.ts";
import { badInput } from "../primitives/bad-input.ts";
import { checkGuid } from "../sources/tiro/rest/routes.ts";
import { pageByGuid } from "../wiki/names.ts";
import { builder } from "./builder.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

builder.asEntity(WorkspaceRef, {
  key: builder.selection<{ guid: string }>("guid"),
  resolveReference: async ({ guid }, { directory }) => directory.find(guid),
});

builder.asEntity(WikiPageRef, {
  key: builder.selection<{ workspaceGuid: string; guid: string }>("workspaceGuid guid"),
  resolveReference: async ({ workspaceGuid, guid }, { directory }) => {
    checkGuid(guid, "guid");
    const workspace = await directory.find(checkGuid(workspaceGuid, "workspaceGuid"));
    try {
      return await pageByGuid(await workspace.wiki(), guid);
    } catch (error) {
      // Another subgraph may well refer to a page that has since been deleted.
      if (isWikiError(error, "NOT_FOUND")) return null;
      throw error;
    }
  },
});

const id = z.union([z.string(), z.int().transform(String)]);
const representation = z.discriminatedUnion("__typename", [
  z.object({ __typename: z.literal("Workspace"), guid: id }),
  z.object({ __typename: z.literal("WikiPage"), workspaceGuid: id, guid: id }),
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
        "must each be a Workspace with a guid, or a WikiPage with a workspaceGuid and a guid.",
      );
    });
}
