import { join } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { runCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { startWithTiro } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";
import { startEndpoint } from "./endpoint.ts";
import { STUDIO, startStudio } from "./studio.ts";

test("each quote stands under its place, caveats go to stderr, and a note cannot command the terminal", async () => {
  const dir = tempFolder({ ...STUDIO, "2026-07-01.md": "The kiln \x1b[2J\x9b is new." });
  const { code, stdout, stderr } = await runCli([
    "ask",
    "--notes",
    dir,
    "--since",
    "2026-Q3",
    "Is the kiln",
    "a zeppelin?",
  ]);
  expect([code, stdout]).toEqual([
    0,
    `${join(dir, "2026-07-01.md")}:1  2026-07-01  2026-07-01\n  The kiln \\u001b[2J\\u009b is new.\n`,
  ]);
  expect(stderr).toMatch(/^tiro-graph: No passage has "zeppelin"\..*\n$/);
});

test("--json prints what ask_wiki gives", async () => {
  const studio = await startStudio();
  const question = "What did Ann say about cobalt and zinc?";
  const { stdout } = await runCli(["ask", "--notes", studio.dir, "--workspace", "Studio", "--json", question]);
  expect(JSON.parse(stdout)).toEqual(await (await connect(studio)).call("ask_wiki", { question }));
});

test("it waits for the sync and for the vectors, and cites Tiro by URL", async () => {
  const [wiki, endpoint] = [new TestWiki(), await startEndpoint()];
  wiki.add("depot");
  wiki.note(7, 0, [["Classes for children are full.", "depot"]]);
  const { upstream } = await startWithTiro({}, { wiki });
  const { code, stdout } = await runCli(
    ["ask", "--embeddings", "toy", "--embeddings-url", endpoint.options.embeddingsUrl, "Anything for youngsters?"],
    { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url, EMBEDDINGS_API_KEY: "s3cret" },
  );
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^https:\S+ .*\n {2}Classes for children are full\.\n$/)]);
  expect(endpoint.requests[0].authorization).toBe("Bearer s3cret");
});

test.each([
  [[" "], "question must not be blank."],
  [["--since", "soon", "kiln"], "--since must be a date"],
  [["--workspace", "Personal", "kiln"], "The wiki needs a Pro"],
])("%j is one line, and exit 1", async (args, message) => {
  const { code, stdout, stderr } = await runCli(["ask", ...args]);
  expect([code, stdout, stderr.split("\n")]).toEqual([1, "", [expect.stringContaining(`tiro-graph: ${message}`), ""]]);
});
