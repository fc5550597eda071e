// The files beside this one hold what release 0.2 (45af675) offered, as far as its user docs show it: the schema, and
// the names of flags, exports, codes, metrics and tools. They change only when the copy moves on to a later release.
import { readFileSync } from "node:fs";
import { buildASTSchema, findBreakingChanges, findDangerousChanges, Kind, parse } from "graphql";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import * as errors from "../../src/errors.ts";
import * as index from "../../src/index.ts";
import { connect } from "../mcp/client.ts";
import { runCli } from "../support/cli.ts";
import { codes, post, startGateway } from "../support/gateway.ts";
import released from "./contract.json" with { type: "json" };

function schemaAt(path: string) {
  const definitions = parse(readFileSync(path, "utf8")).definitions.filter(
    ({ kind }) => kind !== Kind.SCHEMA_EXTENSION,
  );
  return buildASTSchema({ kind: Kind.DOCUMENT, definitions }, { assumeValid: true });
}

test("the schema breaks no released operation, and keeps its defaults", () => {
  const schemas = [schemaAt("test/released/schema.graphql"), schemaAt("schema.graphql")] as const;
  expect(findBreakingChanges(...schemas)).toEqual([]);
  expect(findDangerousChanges(...schemas).filter(({ type }) => type === "ARG_DEFAULT_VALUE_CHANGE")).toEqual([]);
});

test("each tool takes the parameters that it took, requires no more, and keeps its documented keys", async () => {
  const { tools } = await connect(await startGateway());
  for (const [name, { parameters, required, resultKeys }] of Object.entries(released.tools)) {
    const { inputSchema, outputSchema } = tools[name];
    for (const [parameter, type] of Object.entries(parameters))
      expect(inputSchema.properties[parameter]?.type, `${name}(${parameter})`).toBe(type);
    expect(required, name).toEqual(expect.arrayContaining(inputSchema.required ?? []));
    for (const key of resultKeys) expect(JSON.stringify(outputSchema), name).toContain(`"${key}":`);
  }
  expect(tools.get_wiki_graph.inputSchema.properties.mode.enum).toEqual(expect.arrayContaining(released.graphModes));
});

test("the built-in queries keep their names", async () => {
  const { url } = await startGateway();
  for (const documentId of released.queries) {
    const result = await (await post(url, { documentId, variables: { keyword: "Pricing" } })).json();
    expect(codes(result), documentId).toEqual([]);
  }
});

test.each(Object.entries(released.flags))("%s keeps its flags", async (command, flags) => {
  const { code, stdout } = await runCli([command, "--help"]);
  expect([code, stdout.split(/\s+/)]).toEqual([0, expect.arrayContaining(flags)]);
});

test("the package keeps its entry points, exports and error codes", () => {
  expect(Object.keys(manifest.exports)).toEqual(expect.arrayContaining(released.packageExports));
  expect(Object.keys(index)).toEqual(expect.arrayContaining(released.exports.index));
  expect(Object.keys(errors)).toEqual(expect.arrayContaining(released.exports.errors));
  expect(released.errorCodes.filter((code) => !errors.isWikiError({ message: "", extensions: { code } }))).toEqual([]);
});

test("the metrics keep their names and types", async () => {
  const text = await (await fetch(`${(await startGateway()).url}/metrics`)).text();
  expect(released.metrics.filter((metric) => !text.includes(`# TYPE ${metric}\n`))).toEqual([]);
});

test("a folder's guids and ids are the same", async () => {
  const { page, folders, id } = released.sample.workspace;
  const { data } = await (await startGateway()).ask(`{ workspace { id folders { folderId parentId title }
    page(name: "Pricing") {
      id guid links(first: 200) { edges { link { id guid } } } mentions(first: 200) { nodes { id guid note { id noteId } } }
    }
  } }`);
  expect(data.workspace).toEqual({
    id,
    folders: expect.arrayContaining(folders),
    page: {
      ...page,
      links: { edges: expect.arrayContaining(page.links.edges) },
      mentions: { nodes: expect.arrayContaining(page.mentions.nodes) },
    },
  });
});
