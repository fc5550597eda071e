// The files beside this one are copies of what release 880fc57 offered. They never change: a release may only add.
import { readFileSync } from "node:fs";
import { buildASTSchema, findBreakingChanges, findDangerousChanges, Kind, parse } from "graphql";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import * as errors from "../../src/errors.ts";
import * as index from "../../src/index.ts";
import { connect } from "../mcp/client.ts";
import { runCli } from "../support/cli.ts";
import { startGateway } from "../support/gateway.ts";
import released from "./contract.json" with { type: "json" };

function schemaAt(path: string) {
  const definitions = parse(readFileSync(path, "utf8")).definitions.filter(
    ({ kind }) => kind !== Kind.SCHEMA_EXTENSION,
  );
  return buildASTSchema({ kind: Kind.DOCUMENT, definitions }, { assumeValid: true });
}

/** Every path in a JSON Schema that leads to a rule, such as `properties.name.type=string`. */
function rulesOf(schema, path = "") {
  if (Array.isArray(schema) && !path.endsWith("type")) return schema.map((item) => `${path} has ${item}`);
  if (typeof schema !== "object" || Array.isArray(schema)) return [`${path}=${schema}`];
  return Object.entries(schema).flatMap(([key, inner]) => rulesOf(inner, `${path}.${key}`));
}

test("the schema breaks no released operation, and keeps its defaults", () => {
  const schemas = [schemaAt("test/released/schema.graphql"), schemaAt("schema.graphql")] as const;
  expect(findBreakingChanges(...schemas)).toEqual([]);
  expect(findDangerousChanges(...schemas).filter(({ type }) => type === "ARG_DEFAULT_VALUE_CHANGE")).toEqual([]);
});

test("each tool takes what it took, requires nothing more, and gives what it gave", async () => {
  const { tools } = await connect(await startGateway());
  for (const [name, { input, output = {} }] of Object.entries(released.tools)) {
    const { required = [], ...accepted } = input;
    expect(rulesOf(tools[name].inputSchema), name).toEqual(expect.arrayContaining(rulesOf(accepted)));
    expect(required, name).toEqual(expect.arrayContaining(tools[name].inputSchema.required ?? []));
    expect(rulesOf(tools[name].outputSchema ?? {}), name).toEqual(expect.arrayContaining(rulesOf(output)));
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
  expect(errors.WIKI_ERROR_STATUS).toMatchObject(released.statuses);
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
