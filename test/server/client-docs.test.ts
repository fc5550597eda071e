// The set-ups of docs/clients.md, as written, with the real compilers and clients.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSchema } from "graphql";
import { expect, test } from "vitest";
import { isWikiError } from "../../src/errors.ts";
import { blockOf, ROOT, runProgram, tempProject } from "../operations/pages.ts";
import { writeFiles } from "../support/files.ts";
import { startGateway } from "../support/gateway.ts";

const PAGE = "clients.md";
const SLOW = { timeout: 180_000 };
const GATE = "https://tiro.ooo/#pricing workspace.page\n";

/** What a client that has lost no link prints. */
async function allLinks() {
  const { ask } = await startGateway();
  const { nodes } = (await ask('{ workspace { page(name: "Pricing") { links(first: 200) { nodes { id } } } } }')).data
    .workspace.page.links;
  const pages = new Set(nodes.map(({ id }) => id)).size;
  expect(pages).toBeGreaterThan(5);
  expect(pages).toBeLessThan(nodes.length);
  return `${nodes.length} links to ${pages} pages\n`;
}

test("client.graphql is a plain schema", () => {
  const fields = buildSchema(readFileSync(join(ROOT, "client.graphql"), "utf8"))
    .getQueryType()
    .getFields();
  expect(Object.keys(fields).sort()).toEqual(["wikiAsk", "workspace", "workspaces"]);
});

test("isWikiError works as a callback", () => {
  const errors = ["NOT_FOUND", "OTHER", "FORBIDDEN"].map((code) => ({ extensions: { code } }));
  expect(errors.filter(isWikiError)).toEqual([errors[0], errors[2]]);
  expect(errors.filter((error) => isWikiError(error, "FORBIDDEN"))).toEqual([errors[2]]);
});

test("Apollo Client and urql pass strict tsc, and run a query that was added after the start", SLOW, async () => {
  const compilerOptions = { strict: true, module: "preserve", target: "es2022", skipLibCheck: true, noEmit: true };
  const project = tempProject(
    {
      "src/page-card.graphql": blockOf("frontends.md", "query PageCard"),
      "src/id.ts": blockOf(PAGE, "export const idOf"),
      "codegen.ts": blockOf("frontends.md", "CodegenConfig"),
      "tsconfig.json": JSON.stringify({ compilerOptions, include: ["src"] }),
    },
    ["graphql", "@graphql-codegen", "@graphql-typed-document-node", "@apollo", "@urql"],
  );
  await runProgram("graphql-codegen", [], project);
  const operations = [join(project, "src/gql/persisted-documents.json")];
  const { url, logs } = await startGateway({ operations, persistedOnly: true });
  writeFiles(project, {
    "src/neighbors.graphql": blockOf(PAGE, "query Neighbors"),
    "src/apollo.ts": blockOf(PAGE, "new ApolloClient", url),
    "src/urql.ts": blockOf(PAGE, "@urql/core", url),
  });
  await runProgram("graphql-codegen", [], project);
  await expect.poll(() => logs.map(({ message }) => message), { timeout: 15_000 }).toContain("Reloaded the operations");

  expect(await runProgram("tsc", [], project)).toBe("");
  expect(await runProgram("tsx", ["src/apollo.ts"], project)).toBe((await allLinks()) + GATE);
  expect(await runProgram("tsx", ["src/urql.ts"], project)).toBe(GATE);
});

test("Relay compiles, and pages through neighbors by persisted ids", SLOW, async () => {
  const project = tempProject(
    {
      "relay.config.json": blockOf(PAGE, "persistConfig"),
      "persisted.json": "{}",
      "src/Neighbors.js": blockOf(PAGE, "fragment Neighbors_query"),
    },
    ["relay-runtime"],
  );
  await runProgram("relay-compiler", [], project);
  const { url } = await startGateway({ operations: [join(project, "persisted.json")], persistedOnly: true });
  writeFiles(project, { "src/main.js": blockOf(PAGE, "Relay.Environment", url) });
  expect(await runProgram("tsx", ["src/main.js"], project)).toBe(await allLinks());
});
