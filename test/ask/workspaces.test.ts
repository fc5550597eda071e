import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes, startWithTiro } from "../support/gateway.ts";
import { KEY, PLAN_GATE } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";
import { codesOf, EVIDENCE, STUDIO, textsOf } from "./studio.ts";

const LEASE = "The lease on the warehouse ends in August.";
const QUESTION = "When does the warehouse lease end?";

function wikiWith(text: string, noteId = 7) {
  const wiki = new TestWiki();
  wiki.add("depot");
  wiki.note(noteId, Date.parse("2026-03-05T09:00:00Z"), [[text, "depot"]]);
  return wiki;
}

/** The key reaches Main, Other, which has the answer, and two gated workspaces. There is a folder too. */
async function start(options = {}) {
  const notes = [tempFolder(STUDIO, "Studio")];
  const gateway = await startWithTiro(
    { notes, rateLimit: 60_000, ...options },
    { wiki: wikiWith("The quarter ends well.", 6) },
  );
  gateway.upstream.workspaces.ws_other.wiki = wikiWith(LEASE);
  gateway.upstream.keys.get(KEY).reach.push("ws_other");
  const askAll = async (text = QUESTION, args = "") =>
    gateway.ask(`query ($text: String!) { wikiAsk(question: $text ${args}) { ${EVIDENCE} } }`, { text });
  return { ...gateway, askAll };
}

test("one call of an agent's finds the answer in the second workspace, while a third is gated", async () => {
  const { call } = await connect(await start());
  const ask = () => call("ask_wiki", { question: QUESTION });
  expect((await ask()).excerpts).toMatchObject([
    { text: LEASE, best: { date: "2026-03-05T09:00:00Z" }, note: { workspaceGuid: "ws_other", noteId: "7" } },
  ]);
  // SYNCING lasts until the summaries have been read.
  await expect.poll(async () => (await ask()).caveats, { timeout: 10_000 }).toEqual([]);
});

test("Tiro's wikis and folders are merged", async () => {
  const { wikiAsk } = (await (await start()).askAll("What about the lease, and the inspector?")).data;
  expect(wikiAsk.excerpts.map(({ note }) => note.workspaceGuid).sort()).toEqual(["ws_other", "ws_studio"]);
});

test("a workspace that fails is a caveat, and costs the others nothing", async () => {
  const { askAll, upstream } = await start();
  upstream.intercept = ({ url }, reply) => {
    if (url.includes("ws_main/wiki")) Object.assign(reply, { status: 402, body: PLAN_GATE });
  };
  const result = await askAll();
  expect([codes(result), textsOf(result.data.wikiAsk)]).toEqual([[], [LEASE]]);
  expect(result.data.wikiAsk.caveats.filter(({ code }) => code !== "SYNCING")).toMatchObject([
    { code: "WORKSPACE_FAILED", message: expect.stringMatching(/"Main".*WIKI_PLAN_REQUIRED/) },
  ]);
});

test("where every workspace that is named fails, so does the question", async () => {
  const { askAll } = await start();
  expect(codes(await askAll(QUESTION, 'workspaceGuids: ["ws_lite", "ws_off"]'))).toEqual([
    "WIKI_PLAN_REQUIRED at wikiAsk",
  ]);
});

test("a caller who is limited to some workspaces gets nothing of the others", async () => {
  const { askAll, ask, upstream } = await start({
    access: () => ({ id: "guest", workspaces: ["ws_studio"] }),
    wholeNotes: true,
  });
  upstream.intercept = (_, reply) => void Object.assign(reply, { status: 401 });
  const { data } = await askAll();
  expect([textsOf(data.wikiAsk), new Set(codesOf(data.wikiAsk))]).toEqual([[], new Set(["UNMATCHED_WORD"])]);
  upstream.intercept = undefined;
  skipSeconds(600);
  const named = await askAll(QUESTION, 'workspaceGuids: ["ws_studio", "Other"]');
  expect(JSON.stringify(named)).not.toMatch(/ws_other|August/);
  expect(
    codesOf((await ask('{ workspace { passages(text: "lease") { caveats { code } } } }')).data.workspace.passages),
  ).toEqual(["UNMATCHED_WORD"]);
});

test("an excerpt is confirmed before it is served", async () => {
  const { askAll, upstream } = await start();
  await askAll();
  upstream.workspaces.ws_other.wiki.correct(LEASE, "The lease on the warehouse ends in May.");
  skipSeconds(28 * 86_400);
  expect(textsOf((await askAll()).data.wikiAsk)).toEqual(["The lease on the warehouse ends in May."]);
});

test("a tool takes a workspace's name, and a period for a date", async () => {
  const { call } = await connect(await start());
  const found = (given: object) => call("search_wiki_text", { text: "cobalt", workspaceGuid: "studio", ...given });
  expect((await found({ since: "2026-Q2" })).passages).toMatchObject({ totalCount: 1, caveats: [{ code: "UNDATED" }] });
  expect((await found({ since: "2026", until: "2026-04" })).passages.totalCount).toBe(2);
  expect(await found({ since: "2026-13" })).toMatchObject({ error_code: "BAD_USER_INPUT", argument: "since" });
  expect(await found({ workspaceGuid: "Attic" })).toMatchObject({ error_code: "FORBIDDEN" });
  expect(codesOf(await call("ask_wiki", { question: QUESTION, workspaceGuid: "Studio" }))).toContain(
    "OTHER_WORKSPACES",
  );
});

test("workspaces can be only those with a wiki, and partial", async () => {
  const { ask } = await start({ sync: "off" });
  const result = await ask(
    "{ with: workspaces(hasWiki: true, partial: true) { name notes { totalCount } } without: workspaces(hasWiki: false) { name } }",
  );
  expect([codes(result), result.data.with.map(({ name }) => name), result.data.without]).toEqual([
    [],
    ["Main", "Other", "Studio"],
    [{ name: "Lite" }, { name: "Off" }],
  ]);
});

test("what a model must read of all tools stays under 18,000 characters", async () => {
  const { tools } = await connect(await start());
  const read = Object.values(tools).map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(JSON.stringify(read).length).toBeLessThan(18_000);
});
