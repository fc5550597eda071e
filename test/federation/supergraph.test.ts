import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { isGateError } from "../../src/errors.ts";
import { blockOf, tempProject } from "../operations/pages.ts";
import { cleanEnv } from "../support/cli.ts";
import { post, startGateway, startWithTiro } from "../support/gateway.ts";

const PAGE = "federation.md";
const TICKETS = blockOf(PAGE, "buildSubgraphSchema");
const QUERY = blockOf(PAGE, "mentions(orderBy");

/** The answer to the docs' query, from the docs' Apollo Gateway over `tickets` and the wiki at `url`. */
async function askSupergraph(url: string, tickets: string) {
  const files = { "tickets.js": tickets, "supergraph.js": blockOf(PAGE, "ApolloGateway", url) };
  const child = spawn(process.execPath, ["supergraph.js"], {
    cwd: tempProject(files, ["graphql", "@apollo"]),
    env: cleanEnv({ APOLLO_TELEMETRY_DISABLED: "true" }),
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("http://127.0.0.1:")) return (await post(new URL(line).origin, { query: QUERY })).json();
  }
  throw new Error("supergraph.js ended and printed no URL");
}

test("the supergraph in the docs goes from a ticket to its page's mentions", async () => {
  const { url } = await startGateway();
  expect(await askSupergraph(url, TICKETS)).toEqual(JSON.parse(blockOf(PAGE, '"data"')));
});

test("a deleted page and a closed wiki cost only their own tickets' topics", async () => {
  const { url } = await startWithTiro();
  const rows = [
    ["ws_main", "Hiring 1"],
    ["ws_main", "Gone"],
    ["ws_lite", "Hiring 1"],
  ].map(([workspaceGuid, name]) => ({ title: "A ticket", topic: { workspaceGuid, name } }));
  const { data, errors } = await askSupergraph(url, TICKETS.replace("() => rows", `() => ${JSON.stringify(rows)}`));
  expect(data.tickets.map(({ topic }) => topic)).toMatchObject([{ pageType: "CONCEPT" }, null, null]);
  expect(errors.every(isGateError)).toBe(true);
  expect(errors).toMatchObject([
    { path: ["tickets", 2, "topic"], extensions: { actionUrl: "https://tiro.ooo/#pricing" } },
  ]);
});
