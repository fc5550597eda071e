import { readFileSync } from "node:fs";
import { composeServices } from "@apollo/composition";
import { parse } from "graphql";
import { expect, test } from "vitest";
import { startGateway } from "../support/gateway.ts";

const OTHER = `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])
  scalar DateTime
  interface Node { id: ID! }
  type Query { node(id: ID!): Node, notes: NoteConnection! }
  type NoteConnection { nodes: [Note!]!, pageInfo: PageInfo! }
  type PageInfo @shareable { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
  type Note implements Node @key(fields: "id") { id: ID!, at: DateTime, about: WikiPage, home: Workspace }
  type WikiPage @key(fields: "workspaceGuid guid") { workspaceGuid: ID!, guid: ID!, notes: [Note!]! }
  type Workspace @key(fields: "guid", resolvable: false) { guid: ID! }`;

test.each([
  ["the committed schema.graphql", async () => readFileSync(new URL("../../schema.graphql", import.meta.url), "utf8")],
  ["_service", async () => (await (await startGateway()).ask("{ _service { sdl } }")).data._service.sdl],
])("%s composes with a subgraph that has its own PageInfo, Note and node", async (_, readSdl) => {
  const { errors, supergraphSdl } = composeServices([
    { name: "wiki", typeDefs: parse(await readSdl()) },
    { name: "other", typeDefs: parse(OTHER) },
  ]);
  expect(errors).toBeUndefined();
  expect(supergraphSdl).toContain('@join__type(graph: WIKI, key: "workspaceGuid guid")');
  expect(supergraphSdl).toContain('@join__type(graph: WIKI, key: "guid")');
});
