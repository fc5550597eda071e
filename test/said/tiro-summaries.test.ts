import { expect, test } from "vitest";
import { gatewayOn, unlimitedUpstream } from "../mirror/synced.ts";
import { latch } from "../server/requests.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes } from "../support/gateway.ts";
import { stamp } from "../support/wiki.ts";
import { APRIL, MARCH, recordedWiki, startRecorded } from "./recorded.ts";

const DECISIONS = "kind: DECISION";
const summaryRoutes = (routes: string[]) => routes.filter((route) => route.includes("summaries"));

test("summaries are read last, newest first, in at most two calls a note", async () => {
  const wiki = recordedWiki();
  for (let id = 10; id < 30; id++) wiki.note(id, MARCH - id * 60_000, [["Nothing new."]]);
  const { syncRoutes } = await startRecorded(wiki);
  const read = summaryRoutes(syncRoutes);
  expect(syncRoutes.indexOf(read[0])).toBeGreaterThan(
    syncRoutes.findLastIndex((route) => /paragraphs|pages\//.test(route)),
  );
  // Four are read at once, so their order is loose.
  expect(read.slice(0, 12)).toEqual(expect.arrayContaining([9, 8, 7].map((id) => `notes/n-${id}/summaries`)));
  expect(read).toHaveLength(wiki.notes.size + 2);
});

test("isComplete does not wait for summaries, and the caveat SYNCING does", async () => {
  const { ask, upstream, synced } = await gatewayOn(await unlimitedUpstream(recordedWiki()));
  const { opened, open } = latch();
  upstream.intercept = ({ route }) => route.includes("summaries") && opened;
  await synced();
  const decided = async () =>
    (await ask(`{ workspace { passages(${DECISIONS}) { totalCount caveats { code } } } }`)).data.workspace.passages;
  expect(await decided()).toMatchObject({ totalCount: 0, caveats: expect.arrayContaining([{ code: "SYNCING" }]) });
  open();
  await expect.poll(decided, { timeout: 10_000 }).toEqual({ totalCount: 2, caveats: [] });
});

test.each([true, false])("only a note's newest summary is read, where the list gives dates: %s", async (hasDates) => {
  const wiki = Object.assign(recordedWiki(), { listsWholeSummaries: hasDates });
  wiki.summarize(8, "## Decisions\n- The newest.", { id: hasDates ? 50 : 100, createdAt: stamp(APRIL + 9000) });
  wiki.summarize(8, "## Decisions\n- An older one.", { id: 99 });
  expect(await (await startRecorded(wiki)).texts(DECISIONS)).toEqual(["Raise Pricing by a tenth.", "The newest."]);
});

test.each([[[]], [["Ann Lee"]], [["Ann Lee", "Kim, Bo", "Cy"]]])(
  "with the participants %j, a summary keeps all of its text and none of it has a speaker",
  async (participants) => {
    const wiki = recordedWiki();
    wiki.note(10, APRIL, [], participants);
    wiki.summarize(
      10,
      "---\nMood: calm\n---\n# Weekly\n\nAnn Lee: all is well.\n\nBo Kim: so it is.\n\n## 2025-01-02\n\nSame.\n\nSame.",
    );
    const { note } = await (await startRecorded(wiki)).select(
      'note(noteId: "n-10") { passages { nodes { text speakerName day headings } } }',
    );
    const { nodes } = note.passages;
    expect(nodes.map(({ text }) => text)).toEqual([
      "Mood: calm",
      "Weekly",
      "Ann Lee: all is well.",
      "Bo Kim: so it is.",
      "2025-01-02",
      "Same.",
      "Same.",
    ]);
    for (const { speakerName, day, headings } of nodes)
      expect([speakerName, day, headings[0]]).toEqual([null, "2026-04-07", "Summary"]);
  },
);

test("a task that a later summary ticks off is no longer open", async () => {
  const wiki = recordedWiki();
  wiki.summarize(8, "## Action items\n- [x] Bo Kim to write the job ad.\n");
  const { texts, select } = await startRecorded(wiki);
  expect(await texts("kind: OPEN_TASK")).toEqual([]);
  const { note } = await select('note(noteId: "7") { passages { nodes { closedBy { note { noteId } } } } }');
  expect(note.passages.nodes).toContainEqual({ closedBy: { note: { noteId: "8" } } });
});

test.each([
  ["a summary of another shape", /summaries\//, { body: { content: "Raise it." } }],
  ["a list of another shape", /summaries$/, { body: [] }],
  ["a route that is refused", /summaries/, { status: 403 }],
  ["a route that is missing", /summaries/, { status: 404 }],
])("%s costs only the summaries, and a list of decisions says so", async (_, route, change) => {
  const { select, texts } = await startRecorded(
    undefined,
    {},
    (call, reply) => route.test(call.route) && Object.assign(reply, change),
  );
  expect(await texts('speaker: "Ann Lee"')).toEqual(["Pricing is too low."]);
  expect(await select(`passages(${DECISIONS}) { totalCount caveats { code } } sync { isComplete notice }`)).toEqual({
    passages: { totalCount: 0, caveats: expect.arrayContaining([{ code: "NOT_WHOLE_NOTES" }]) },
    sync: { isComplete: true, notice: expect.stringContaining("summaries") },
  });
});

test("a key without the notes' scope gets the mentions, and is told what it lacks", async () => {
  const { select, syncRoutes } = await startRecorded(
    undefined,
    {},
    ({ route }, reply) => route.startsWith("notes") && Object.assign(reply, { status: 403 }),
  );
  const none = { totalCount: 0, caveats: expect.arrayContaining([{ code: "NOT_WHOLE_NOTES" }]) };
  expect(
    await select(`said: passages(speaker: "Ann Lee") { totalCount caveats { code } }
      decided: passages(${DECISIONS}) { totalCount caveats { code } } passages { totalCount }`),
  ).toEqual({ said: none, decided: none, passages: { totalCount: 3 } });
  expect(syncRoutes.filter((route) => route.startsWith("notes"))).toEqual(["notes"]);
});

test("the summary of a note that Tiro refuses is asked for only once the note is given", async () => {
  const gateway = await startRecorded(
    undefined,
    {},
    ({ route }, reply) => route.startsWith("notes/n-8/") && Object.assign(reply, { status: 403 }),
  );
  expect(gateway.syncRoutes).not.toContain("notes/n-8/summaries");
  gateway.upstream.intercept = undefined;
  skipSeconds(3601);
  await expect.poll(() => gateway.texts(DECISIONS, true), { timeout: 10_000 }).toContain("Keep the yearly plan.");
});

test("a summary is read again when its note changes, or when it is served past --max-age, and never otherwise", async () => {
  const { wiki, upstream, texts, settled, caveats } = await startRecorded();
  for (const id of [7, 8]) wiki.noteOf(id).summaries[0].content = `## Decisions\n- Corrected ${id}.`;
  wiki.noteOf(8).updatedAt = stamp(Date.now());
  skipSeconds(301);
  expect(await texts(DECISIONS, true)).not.toContain("Keep the yearly plan.");
  await settled();
  expect(await texts(DECISIONS)).toEqual(["Corrected 8.", "Raise Pricing by a tenth."]);
  expect(new Set(summaryRoutes(upstream.takeRoutes()))).toEqual(
    new Set(["notes/n-8/summaries", "notes/n-8/summaries/2"]),
  );

  skipSeconds(3601);
  await expect.poll(caveats, { timeout: 10_000 }).toEqual([]);
  expect(summaryRoutes(upstream.takeRoutes())).toEqual([]);
  expect(await texts(DECISIONS)).toEqual(["Corrected 7.", "Corrected 8."]);
});

test.each([
  "passages(kind: DECISION) { nodes { text } }",
  'note(noteId: "7") { outline { text } passages { nodes { text headings } } }',
  'note(noteId: "7") { outline { text } }',
  'ask(question: "What was decided about pricing?") { excerpts { text } }',
  "meetings { nodes { passages(kind: DECISION) { nodes { text } } } }",
  "passages(kind: DECISION) { pages { latest { text } } }",
])("%s gives nothing of an old summary that cannot be read again", async (field) => {
  const { ask, upstream } = await startRecorded();
  const query = (isPartial) => ask(`{ workspace(partial: ${isPartial}) { ${field} } }`);
  expect(JSON.stringify(await query(false))).toMatch(/tenth|Action items/);
  upstream.intercept = ({ route }, reply) => route.includes("summaries") && Object.assign(reply, { status: 500 });
  skipSeconds(3601);
  const [strict, partial] = await Promise.all([query(false), query(true)]);
  expect([codes(strict)[0], codes(partial)]).toEqual([expect.stringMatching(/^UPSTREAM_UNAVAILABLE/), []]);
  expect(JSON.stringify([strict.data, partial.data])).not.toMatch(/tenth|Action items/);
});
