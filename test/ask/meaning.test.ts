import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { SOON } from "../safety/listen.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { hasModelRuntime } from "../support/programs.ts";
import { TestWiki } from "../support/wiki.ts";
import { startEndpoint } from "./endpoint.ts";
import { codesOf, STUDIO, startStudio, textsOf } from "./studio.ts";

const OTHER_WORDS = "Is there anything for youngsters?";

async function embedded(files = STUDIO, options = {}) {
  const endpoint = await startEndpoint();
  const studio = await startStudio(files, { ...endpoint.options, ...options });
  const settled = () => expect.poll(async () => (await studio.question(OTHER_WORDS)).isByMeaning, SOON).toBe(true);
  await settled();
  return { ...studio, endpoint, settled };
}

test("a question in other words is answered, and one on which nothing bears is not", async () => {
  const { question, endpoint } = await embedded(STUDIO, { embeddingsApiKey: "s3cret" });
  expect(textsOf(await question(OTHER_WORDS)).join()).toContain("Evening classes for children");
  expect(await question("Where is the zeppelin?")).toMatchObject({ excerpts: [], isByMeaning: true });
  expect(endpoint.requests[0]).toMatchObject({ url: "/v1/embeddings", authorization: "Bearer s3cret" });
});

test("the newest notes are embedded first", async () => {
  const { endpoint } = await embedded();
  expect(endpoint.takeTexts()).toEqual([
    expect.stringContaining("too dark"),
    expect.stringContaining("Soot"),
    expect.stringContaining("okapi"),
  ]);
});

test("an edit embeds only what changed, a restart nothing, and vectors go with their text", async () => {
  const long = Array.from(
    { length: 60 },
    (_, n) => `Shelf ${n} holds ${"many ".repeat(n % 7)}bowls that wait for a second firing.`,
  );
  const dataDir = tempFolder({});
  const { dir, endpoint, question, settled, close } = await embedded(
    { ...STUDIO, "Long.md": long.join("\n\n") },
    { dataDir },
  );
  const before = endpoint.takeTexts();

  writeFiles(dir, { "Long.md": ["A furnace was added.", ...long].join("\n\n") });
  rmSync(join(dir, "Scratch.md"));
  await expect
    .poll(async () => codesOf(await question("Was a furnace added, or a password?")), SOON)
    .toEqual(["UNMATCHED_WORD"]);
  await expect.poll(async () => textsOf(await question("furnace?")).join(), SOON).toContain("A furnace");
  await settled();
  expect(before.length).toBeGreaterThan(6);
  const again = endpoint.takeTexts();
  expect(again[0]).toMatch(/^A furnace was added/);
  expect(again.length).toBeLessThan(before.length / 2);
  await close();

  const file = new DatabaseSync(
    join(
      dataDir,
      readdirSync(dataDir).find((name) => name.endsWith(".sqlite")),
    ),
  );
  expect(file.prepare("SELECT count(*) AS count FROM vectors").get().count).toBe(3);
  file.close();
  const { ask } = await startGateway({ notes: [dir], dataDir, ...endpoint.options });
  expect((await ask('{ wikiAsk(question: "kiln?") { isByMeaning } }')).data.wikiAsk.isByMeaning).toBe(true);
  expect(endpoint.takeTexts()).toEqual([]);
});

test.each(["down", "slow", "wrong size", "not JSON"])(
  "an endpoint that is %s costs only the meaning",
  async (fault) => {
    const { question, endpoint, logs } = await embedded();
    endpoint.fault = fault;
    const found = await question("Why replace the kiln vents?");
    expect([textsOf(found)[0], found.isByMeaning, codesOf(found)]).toEqual([
      expect.stringContaining("Soot"),
      false,
      ["MEANING_UNAVAILABLE"],
    ]);
    expect(JSON.stringify(logs)).not.toContain("kiln");
  },
);

test("a text that the endpoint refuses holds up no other", async () => {
  const { question, logs } = await embedded({ ...STUDIO, "2026-09-01.md": "It was unspeakable." });
  expect(textsOf(await question("What was unspeakable?"))).toEqual(["It was unspeakable."]);
  expect(logs.filter(({ message }) => message.includes("refused"))).toHaveLength(1);
});

test("an endpoint that comes up late is used from then on", async () => {
  const endpoint = await startEndpoint();
  endpoint.fault = "down";
  const { question } = await startStudio(STUDIO, endpoint.options);
  expect(codesOf(await question("kiln?"))).toEqual(["MEANING_UNAVAILABLE"]);
  endpoint.fault = undefined;
  expect(await question("kiln?")).toMatchObject({ isByMeaning: false });
  await expect.poll(() => question("kiln?"), SOON).toMatchObject({ isByMeaning: true, caveats: [] });
});

test("with whole notes off, hidden text is never sent to the endpoint", async () => {
  const { endpoint } = await embedded({ ...STUDIO, "Cobalt.md": "" }, { wholeNotes: false });
  const sent = endpoint.takeTexts().join();
  expect([sent.includes("cobalt jar"), sent.includes("okapi")]).toEqual([true, false]);
});

test("a Tiro wiki is embedded too", async () => {
  const [wiki, endpoint] = [new TestWiki(), await startEndpoint()];
  wiki.add("depot");
  wiki.note(7, 0, [["Classes for children are full.", "depot"]]);
  wiki.note(8, 0, [["The kiln is cold.", "depot"]]);
  const { ask } = await startWithTiro({ ...endpoint.options, rateLimit: 60_000 }, { wiki });
  const query = `{ wikiAsk(question: "${OTHER_WORDS}") { excerpts { text } } }`;
  await expect
    .poll(async () => textsOf((await ask(query)).data.wikiAsk), SOON)
    .toEqual(["Classes for children are full."]);
});

test.skipIf(!hasModelRuntime)(
  "a real model finds other words, and nothing for an idle question",
  { timeout: 300_000 },
  async () => {
    const notes = {
      ...STUDIO,
      "a.md": "Our landlord wants twice as much each month, so we are looking for new premises.",
      "b.md": "The van broke down on the motorway, and the order reached the shop two days late.",
    };
    const { question } = await startStudio(notes, { embeddings: "Xenova/all-MiniLM-L6-v2" });
    const asked = () => question("Is the rent going up?");
    await expect.poll(async () => (await asked()).isByMeaning, { timeout: 280_000, interval: 500 }).toBe(true);
    expect(textsOf(await asked())[0]).toBe(notes["a.md"]);
    expect(textsOf(await question("Why was a delivery delayed?"))[0]).toBe(notes["b.md"]);
    for (const idle of ["How many moons does Jupiter have?", "Who won the chess olympiad?"])
      expect(textsOf(await question(idle))).toEqual([]);
  },
);
