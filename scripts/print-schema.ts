import { writeFileSync } from "node:fs";
import { buildASTSchema, parse, printSchema, visit } from "graphql";
import { printSdl } from "../src/schema/schema.ts";
import { printSubgraphSdl } from "../src/schema/subgraph.ts";

/** Clients' compilers know nothing of federation, and some crash on it. */
function printClientSdl(): string {
  const plain = visit(parse(printSdl()), {
    SchemaExtension: () => null,
    Directive: ({ name }) => (["key", "shareable"].includes(name.value) ? null : undefined),
  });
  return `${printSchema(buildASTSchema(plain))}\n`;
}

const FILES = { "schema.graphql": printSdl, "subgraph.graphql": printSubgraphSdl, "client.graphql": printClientSdl };
for (const [name, print] of Object.entries(FILES)) writeFileSync(new URL(`../${name}`, import.meta.url), print());
