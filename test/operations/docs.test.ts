import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startGateway } from "../support/gateway.ts";
import { blockOf, readPage, runProgram, tempProject } from "./pages.ts";

const PAGE = "frontends.md";

test("the frontend in the docs generates its types, compiles, and narrows a gate", { timeout: 120_000 }, async () => {
  const compilerOptions = { strict: true, module: "preserve", target: "es2022", skipLibCheck: true, noEmit: true };
  const project = tempProject(
    {
      "src/page-card.graphql": blockOf(PAGE, "query PageCard"),
      "codegen.ts": blockOf(PAGE, "CodegenConfig"),
      "tsconfig.json": JSON.stringify({ compilerOptions, include: ["src"] }),
    },
    ["graphql", "@graphql-codegen", "@graphql-typed-document-node"],
  );
  await runProgram("graphql-codegen", [], project);
  const operations = [join(project, "src/gql/persisted-documents.json")];
  const { url } = await startGateway({ operations, persistedOnly: true });
  writeFileSync(join(project, "src/main.ts"), blockOf(PAGE, "isGateError", url));

  expect(await runProgram("tsc", [], project)).toBe("");
  expect(await runProgram("tsx", ["src/main.ts"], project)).toBe(blockOf(PAGE, "What Acme charges"));
});

test("each id style in the docs' table answers", async () => {
  const { url } = await startGateway();
  const paths = readPage(PAGE).match(/(?<=`)\/graphql\?[^`]+/g) ?? [];
  const replies = await Promise.all(paths.map(async (path) => (await fetch(url + path)).json()));
  expect(replies.map(({ data }) => data.workspaces[0].guid)).toEqual(Array(4).fill("ws_acme"));
});
