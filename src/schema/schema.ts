import "./scalars.ts";
import "./workspace.ts";
import "./page.ts";
import "./search.ts";
import "./edge.ts";
import "./page-links.ts";
import "./mention.ts";
import "./note.ts";
import "./passage.ts";
import "./passage-list.ts";
import "./layout.ts";
import "./meeting.ts";
import "./ask.ts";
import "./sync.ts";
import "./stats.ts";
import "./trend.ts";
import "./cluster.ts";
import "./change.ts";
import "./graph.ts";
import "./path.ts";
import "./shared-note.ts";
import { printSubgraphSchema } from "@apollo/subgraph";
import type { GraphQLSchema } from "graphql";
import { builder } from "./builder.ts";
import { checkRepresentations } from "./entities.ts";

export const schema: GraphQLSchema = builder.toSubGraphSchema({
  // The first version that allows a subgraph to have subscriptions.
  linkUrl: "https://specs.apollo.dev/federation/v2.4",
  federationDirectives: ["@key", "@shareable"],
});
checkRepresentations(schema);

/** The schema with its federation directives, which `printSchema` would drop. */
export function printSdl(): string {
  return `${printSubgraphSchema(schema)}\n`;
}
