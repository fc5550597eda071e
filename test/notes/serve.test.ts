import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runCli, serveCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { post, startGateway } from "../support/gateway.ts";

const NOTES = {
  "Pricing.md": "Set by [[Ana]].",
  "Ana.md": "Works here.",
  "2026-01-05 Sync.md": "We raised [[Pricing]].",
};

test("serve says what a folder holds, and shows each change through the cache", async () => {
  const folder = tempFolder(NOTES, "Vault");
  const { url, output } = await serveCli(["--notes", folder, "--fresh", "3600"]);
  await expect.poll(() => output.stderr, { timeout: 10_000 }).toMatch(/Vault: 3 notes, 2 pages, 1 link, \d mentions?/);
  const query = '{ workspace { page(name: "Pricing") { description mentions { nodes { text note { path } } } } } }';
  const shows = (page: object | null) =>
    vi.waitFor(
      async () => expect((await (await post(url, { query })).json()).data.workspace).toMatchObject({ page }),
      10_000,
    );

  await shows({ mentions: { nodes: [{ text: "We raised Pricing.", note: { path: "2026-01-05 Sync.md" } }] } });
  writeFileSync(join(folder, "Pricing.md"), "Set by the board.");
  await shows({ description: "Set by the board." });
  for (const file of ["Pricing.md", "2026-01-05 Sync.md"]) rmSync(join(folder, file));
  await shows(null);
});

test("a folder has no budget and no --max-calls", async () => {
  const { ask } = await startGateway({ notes: [tempFolder(NOTES)], maxCalls: 1, rateLimit: 1 });
  const { errors, extensions } = await ask(
    "{ workspace { pages { nodes { links { nodes { name } } mentions { nodes { text } } } } } }",
  );
  expect(errors).toBeUndefined();
  expect(extensions.cost.upstreamCalls).toBe(0);
});

test("two folders that would share a guid are refused in one line", async () => {
  const { code, stderr } = await runCli([
    "query",
    "ListWorkspaces",
    "--notes",
    tempFolder(NOTES, "Vault"),
    "--notes",
    tempFolder(NOTES, "vault"),
  ]);
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /^tiro-graph: The notes folders .+Vault and .+vault would both be the workspace ws_vault; rename one\n$/,
  );
});
