// With whole notes off, a word outside a paragraph that names a page comes back in no way.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { folderOf, write } from "../notes/vault.ts";
import { bearer } from "../server/requests.ts";
import { startGateway } from "../support/gateway.ts";
import { documentsFor } from "./every-field.ts";
import { listen, SOON } from "./listen.ts";
import { HIDDEN_PREFIX, NOWHERE, Planter } from "./plant.ts";

const HEADERS = bearer("letmein");
const SLOW = { timeout: 90_000 };

async function serve(files, options = {}) {
  const dir = folderOf(files);
  const gateway = await startGateway({ access: { token: "letmein" }, notes: [dir], ...options });
  const ask = async (query: string, variables = {}) => {
    const { data, errors } = await gateway.ask(query, variables, HEADERS);
    // Errors come in the order in which their fields failed.
    return { data, errors: errors?.toSorted((a, b) => `${a.path}`.localeCompare(`${b.path}`)) };
  };
  const documents = await documentsFor(ask);
  async function readEverything() {
    const results = [];
    for (const query of documents.queries) results.push(await ask(query));
    expect(results.flatMap(({ errors = [] }) => errors)).toEqual([]);
    return results;
  }
  return { dir, url: gateway.url, ask, readEverything, ...documents };
}

async function planted(seed: number, options = {}) {
  const planter = new Planter(seed);
  const [notes, hiddenFiles] = [planter.notes(), planter.hiddenFiles()];
  return { planter, notes, hiddenFiles, ...(await serve({ ...notes, ...hiddenFiles }, options)) };
}

/** An answer with the word that was asked for taken out, since an error may repeat it. */
const without = (word: string, answer: unknown) => JSON.stringify(answer).replaceAll(word, "WORD");
const missing = (words: string[], answer: unknown) => {
  const json = JSON.stringify(answer);
  return words.filter((word) => !json.includes(word));
};

test("with whole notes on, the same documents do find the words", SLOW, async () => {
  const { planter, readEverything, ask, probe } = await planted(1, { wholeNotes: true });
  expect(planter.leaksIn(await readEverything()).length).toBeGreaterThan(50);
  const [word] = planter.hidden.keys();
  expect((await ask(probe, { word })).data.workspace.passages_text0.totalCount).toBe(1);
});

// Reading everything is slow, so one test does all that needs it. The rewritten folder is a second random one.
test(
  "no field or event gives a hidden word or tells of a hidden file, and each other word is given",
  SLOW,
  async () => {
    const { planter, notes, hiddenFiles, dir, url, subscriptions, readEverything } = await planted(1);
    const before = await readEverything();
    expect(planter.leaksIn(before)).toEqual([]);
    expect(missing(planter.shown.splice(0), before)).toEqual([]);
    expect(before).toEqual(await (await serve(notes)).readEverything());

    const streams = await Promise.all(subscriptions.map((query) => listen(url, query, HEADERS)));
    for (const path of Object.keys(hiddenFiles)) rmSync(join(dir, path));
    write(dir, { ...planter.hiddenFiles(), ...planter.notes() });
    write(dir, { "Last.md": "[[Launch]] is over." });
    await expect.poll(() => JSON.stringify(streams), SOON).toContain("Last.md");
    expect(streams.flat().flatMap(({ errors = [] }) => errors)).toEqual([]);
    const after = await readEverything();
    expect(planter.leaksIn([streams, after])).toEqual([]);
    expect(missing(planter.shown, after)).toEqual([]);
  },
);

test("a folder is listed only if a note that can be seen lies under it", async () => {
  const { ask } = await planted(2);
  const { data } = await ask("{ workspace { folders { title } } }");
  expect(data.workspace.folders.map(({ title }) => title).sort()).toEqual(["meetings", "topics"]);
});

test("any argument answers for a hidden word as for one that is nowhere", SLOW, async () => {
  const { planter, ask, probe } = await planted(3);
  const answerFor = async (word: string) => without(word, await ask(probe, { word }));
  const expected = await answerFor(NOWHERE);
  expect(JSON.parse(expected).data.workspace.passages_text0.totalCount).toBe(0);
  const betrayed = new Set();
  for (const [word, place] of planter.hidden) if ((await answerFor(word)) !== expected) betrayed.add(place);
  expect([...betrayed]).toEqual([]);
  expect(await answerFor(`${HIDDEN_PREFIX}*`)).toBe(await answerFor("qz*"));
});

test("no tool gives a hidden word, or counts one", async () => {
  const { planter, url, ask } = await planted(4);
  const { client, tools, call } = await connect({ url, headers: HEADERS });
  const { data } = await ask(
    "{ workspace { pages(first: 200) { nodes { guid name } } notes(first: 200) { nodes { noteId } } } }",
  );
  const { pages, notes } = data.workspace;
  const samples = {
    ...{ pageGuid: pages.nodes.find(({ name }) => name === "Pricing").guid, mode: "SEED", since: "2000-01-01" },
    ...{ names: ["Pricing", "Launch"], to: "Launch" },
  };
  const results = [client.getInstructions(), tools];
  for (const { name, inputSchema } of Object.values(tools)) {
    const needed = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, samples[key] ?? "Pricing"]));
    results.push(await client.callTool({ name, arguments: needed }));
    if ("text" in (inputSchema.properties ?? {})) {
      const answerFor = async (text: string) => without(text, await call(name, { ...needed, text }));
      expect(await answerFor(`${HIDDEN_PREFIX}*`), name).toBe(await answerFor("qz*"));
    }
  }
  for (const { guid } of pages.nodes) results.push(await call("get_wiki_page", { pageGuid: guid }));
  for (const { noteId } of notes.nodes) results.push(await call("get_wiki_note", { noteId }));
  expect(planter.leaksIn(results)).toEqual([]);
  expect(missing(planter.shown, results)).toEqual([]);
});
