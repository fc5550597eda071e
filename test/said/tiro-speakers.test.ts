import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { unlimitedUpstream } from "../mirror/synced.ts";
import { runCli } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { KEY } from "../support/upstream.ts";
import { stamp } from "../support/wiki.ts";
import { APRIL, recordedWiki, startRecorded } from "./recorded.ts";

const TURNS = "nodes { text speakerName speaker { guid } }";
const turnsOf = async ({ select }, noteId) =>
  (await select(`note(noteId: "${noteId}") { passages { ${TURNS} } }`)).note.passages.nodes.map(
    ({ text, speakerName, speaker }) => [text, speakerName, speaker?.guid ?? null],
  );

test("an agent learns in one call each what a person said about a page, what was decided in a month, and what is open", async () => {
  const { call } = await connect(await startRecorded());
  const search = async (given) => (await call("search_wiki_text", given)).passages;
  expect(await search({ speaker: "Ann Lee", about: ["Pricing"] })).toMatchObject({
    content: [{ excerpt: "Pricing is too low.", speaker: { name: "Ann Lee" }, note: { noteId: "7", title: "Sync 7" } }],
    caveats: [],
  });
  expect((await search({ kind: "DECISION", since: "2026-03", until: "2026-04" })).content).toMatchObject([
    { excerpt: "Raise Pricing by a tenth.", speakerName: null, headings: ["Summary", "Decisions"] },
  ]);
  expect((await search({ kind: "OPEN_TASK" })).content).toMatchObject([
    { excerpt: "Bo Kim to write the job ad.", owners: ["Bo Kim"] },
  ]);
});

test("the other tools say who spoke", async () => {
  const { call } = await connect(await startRecorded());
  expect((await call("get_wiki_history", { about: ["Pricing"] })).content).toMatchObject([
    { day: "2026-04-07", said: { content: [{ text: "Pricing held up.", speakerName: "Bo Kim" }] } },
    { day: "2026-03-05", decisions: { content: [{ text: "Raise Pricing by a tenth." }] } },
  ]);
  const { excerpts } = await call("ask_wiki", { question: "What did Bo Kim say about hiring?" });
  expect(excerpts[0]).toMatchObject({
    text: expect.stringContaining("Bo Kim: No, Hiring is slow."),
    best: { speakerName: "Bo Kim" },
  });
  expect(JSON.stringify(await call("get_wiki_note", { noteId: "n-7" }))).toContain('"speakerName":"Émile Roy"');
  expect((await call("list_related_pages", { about: ["Hiring"], role: "SPEAKER" })).related.content).toMatchObject([
    { page: { name: "Bo Kim" } },
  ]);
});

test("history and digest wait for the summaries, and print who spoke", async () => {
  const wiki = recordedWiki();
  wiki.note(10, APRIL, [["We decided to open a second shop."]]);
  wiki.diarize(10, 0, [["We decided to open a second shop.", "SPEAKER_0", "Émile Roy"]]);
  const env = { TIRO_API_KEY: KEY, TIRO_API_URL: (await unlimitedUpstream(wiki)).url };
  const run = async (...args) => (await runCli([...args, "--no-data", "--rate-limit", "100000"], env)).stdout;
  expect(await run("history", "Pricing")).toMatch(/Bo Kim: Pricing held up\..*Decided\n +Raise Pricing by a tenth\./s);
  const digest = await run("digest", "--since", "2026-03");
  expect(digest).toContain("Émile Roy: We decided to open a second shop.");
  expect(digest).toMatch(/With: Ann Lee, Bo Kim, Émile Roy\n.*Open, Bo Kim\n +Bo Kim to write the job ad\./s);
});

test("the summary comes first, a paragraph of several speakers is a passage for each, and a bare label is nobody", async () => {
  const gateway = await startRecorded();
  expect(await turnsOf(gateway, 7)).toEqual([
    ...["Decisions", "Raise Pricing by a tenth.", "Action items", "Bo Kim to write the job ad."].map((text) => [
      text,
      null,
      null,
    ]),
    ["Good morning.", null, null],
    ["Pricing is too low.", "Annie", "ann"],
    ["Is that all?", "Émile Roy", null],
    ["No, Hiring is slow.", "Bo Kim", "bo"],
  ]);
  expect(await turnsOf(gateway, "n-9")).toEqual([["Lunch first, Hiring later.", null, null]]);
});

test("the first turn keeps the paragraph's id, and a mention leads to the turn that names its page, or else the first", async () => {
  const wiki = recordedWiki();
  Object.assign(wiki.mention("ann", "Is that all? No, Hiring is slow.", 7), { paragraphUuid: "u7-2" });
  const mention = (guid) => `${guid}: page(guid: "${guid}") { mentions { nodes { text passage { id text } } } }`;
  const fields = mention("hiring") + mention("ann");
  const [whole, bare] = [
    await (await startRecorded(wiki)).select(fields),
    await (await startRecorded(wiki, { wholeNotes: false })).select(fields),
  ];
  const text = "Is that all? No, Hiring is slow.";
  expect([whole.hiring.mentions.nodes, whole.ann.mentions.nodes]).toMatchObject([
    [{ text, passage: { text: "No, Hiring is slow." } }],
    [{ text, passage: { id: bare.ann.mentions.nodes[0].passage.id, text: "Is that all?" } }],
  ]);
});

test("HTML is read by its type alone, and nothing of a locked paragraph is served", async () => {
  const wiki = recordedWiki();
  const { paragraphs } = wiki.note(10, APRIL, [[""], ["If a <b> c, stop."], [""], ["A secret."], [""]]);
  paragraphs[0].html = "<p>Soup &amp; <b>bread</b></p><script>alert(1)</script><p>for all.</p>";
  wiki.diarize(10, 2, [
    ["<p>Tea?</p>", "SPEAKER_0", "Bo Kim"],
    ["<i>Yes</i>", "SPEAKER_1"],
  ]).html = "<p>Tea? Yes</p>";
  wiki.diarize(10, 3, [["A secret.", "SPEAKER_3", "Mr Hidden"]]).locked = true;
  paragraphs[4].text = null;
  const gateway = await startRecorded(wiki);
  expect(await turnsOf(gateway, "n-10")).toEqual([
    ["Soup & bread for all.", null, null],
    ["If a <b> c, stop.", null, null],
    ["Tea?", "Bo Kim", "bo"],
    ["Yes", null, null],
  ]);
  expect((await gateway.select('note(noteId: "n-10") { participants { name } }')).note.participants).toEqual([
    { name: "Bo Kim" },
  ]);
});

test("speakers of another shape cost only the speakers", async () => {
  const { texts, select } = await startRecorded(undefined, {}, ({ route }, { body }) => {
    if (route.endsWith("paragraphs")) for (const one of body.content) one.diarizedSegments = [{ speaker: "Ann Lee" }];
  });
  expect(await texts('text: "morning"')).toEqual(["Good morning."]);
  expect((await select("passages { pages(role: SPEAKER) { count } }")).passages.pages).toEqual([]);
});

test.each([
  ["Ann Lee", ["Pricing is too low."]],
  ["annie", ["Pricing is too low."]],
  ["bo", ["No, Hiring is slow.", "Pricing held up."]],
  ["Émile Roy", ["Is that all?"]],
  ["émile roy".normalize("NFD"), ["Is that all?"]],
])("the speaker %s is found by page or by name", async (name, said) => {
  expect(await (await startRecorded()).texts(`speaker: "${name}"`)).toEqual(said);
});

test("a name that two pages have is neither's, and is still found", async () => {
  const wiki = recordedWiki();
  wiki.add("other", { name: "Robert Kim", aliases: ["Bo Kim"] });
  const gateway = await startRecorded(wiki);
  expect(await turnsOf(gateway, 8)).toContainEqual(["Pricing held up.", "Bo Kim", null]);
  expect(await gateway.texts('speaker: "Bo Kim"')).toEqual(["No, Hiring is slow.", "Pricing held up."]);
});

test("notes follow a page that is renamed, gains an alias, comes or goes, and none is read again", async () => {
  const gateway = await startRecorded();
  const { wiki, texts, upstream } = gateway;
  wiki.touch("hiring", { name: "Lunch" });
  wiki.touch("bo", { name: "Robert Kim", aliases: ["Bo Kim"] });
  wiki.add("emile", { name: "E. Roy", aliases: ["Émile Roy"], updatedAt: stamp(Date.now()) });
  wiki.touch("pricing", { aliases: ["yearly plan"] });
  wiki.remove("ann");
  skipSeconds(301);
  await gateway.settled();
  expect((await turnsOf(gateway, 7)).slice(-3)).toEqual([
    ["Pricing is too low.", "Annie", null],
    ["Is that all?", "Émile Roy", "emile"],
    ["No, Hiring is slow.", "Bo Kim", "bo"],
  ]);
  expect(await texts('about: ["Pricing"]')).toContain("Keep the yearly plan.");
  expect(await texts('about: ["Lunch"]')).toEqual(["Is that all?", "Lunch first, Hiring later."]);
  expect((await gateway.select('passages(owner: "Robert Kim") { nodes { owners } }')).passages.nodes).toEqual([
    { owners: ["Robert Kim"] },
  ]);

  wiki.touch("hiring", { name: "Staffing" });
  skipSeconds(11);
  expect(await texts('about: ["Staffing"]')).toEqual(["Is that all?"]);
  expect(upstream.takeRoutes().filter((route) => route.startsWith("notes/"))).toEqual([]);
});

test("a speaker who is named later shows once the note is read again", async () => {
  const gateway = await startRecorded();
  gateway.wiki.nameSpeaker(9, "SPEAKER_0", "Annie");
  skipSeconds(3601);
  expect(await turnsOf(gateway, "n-9")).toEqual([["Lunch first, Hiring later.", "Annie", "ann"]]);
});

test("without a recent listing of notes, nothing tells who spoke or came", async () => {
  const wiki = recordedWiki();
  wiki.note(10, APRIL, [["I will send the Pricing sheet by Friday.", "pricing"]]);
  wiki.diarize(10, 0, [["I will send the Pricing sheet by Friday.", "SPEAKER_0", "Émile Roy"]]);
  const { upstream, select, texts } = await startRecorded(wiki);
  expect(await texts('owner: "Émile Roy"')).toHaveLength(1);
  upstream.intercept = ({ route }, reply) => route === "notes" && Object.assign(reply, { status: 500 });
  skipSeconds(301);
  const found = await select(
    `passages { nodes { text speakerName speaker { name } owners headings }
       speakers: pages(role: SPEAKER) { page { name } } came: pages(role: PARTICIPANT) { page { name } } }
     said: passages(speaker: "ann") { nodes { note { noteId } } }
     meetings { nodes { title participants { name } } }
     ask(question: "pricing") { excerpts { text } }`,
    true,
  );
  expect([found.passages.nodes.length > 0, found.said.nodes]).toEqual([true, []]);
  expect(JSON.stringify(found)).not.toMatch(/Ann|Bo Kim|Émile|Sync|tenth/);
});

test("with whole notes off, no note route is called", async () => {
  const { select, syncRoutes, upstream, url } = await startRecorded(undefined, {
    wholeNotes: false,
    webhookSecret: "hush",
  });
  const event = { type: "note.deleted", workspaceGuid: "ws_main", data: { resourceId: "n-7" } };
  await fetch(`${url}/webhooks/tiro`, {
    method: "POST",
    headers: { authorization: "Bearer hush" },
    body: JSON.stringify(event),
  });
  const none = { totalCount: 0, caveats: expect.arrayContaining([{ code: "NOT_WHOLE_NOTES" }]) };
  const list = "{ totalCount caveats { code } }";
  expect(
    await select(`a: passages(speaker: "Ann Lee") ${list} b: passages(kind: DECISION) ${list}
      c: passages(folderId: 1) ${list} d: notes(folderId: 1) ${list} notes { totalCount }`),
  ).toEqual({ a: none, b: none, c: none, d: none, notes: { totalCount: 2 } });
  expect([...syncRoutes, ...upstream.takeRoutes()].filter((route) => route.startsWith("notes"))).toEqual([]);
});

test.each([
  ["What did Emile Roy ask?", "Émile Roy: Is that all?"],
  ["한서윤이 뭐라고 했나요?", "한서윤: Dumplings, please."],
])("%s finds the turns of a speaker who has no page", async (question, line) => {
  const wiki = recordedWiki();
  wiki.note(10, APRIL, [["Dumplings, please."]]);
  wiki.diarize(10, 0, [["Dumplings, please.", "SPEAKER_0", "한서윤"]]);
  const { ask } = await (await startRecorded(wiki)).select(`ask(question: "${question}") { excerpts { text } }`);
  expect(ask.excerpts[0].text).toContain(line);
});

test.each([
  ["결제 개편", "다음은 결제개편을 봅니다."],
  ["요금제", "요금 제는 그대로."],
  ["Иван Петров", "Спросим: ИВАН ПЕТРОВ знает."],
  ["İzmir Office", "The izmir office is full."],
  ['Ann\'s "Plan"', 'See Ann’s "Plan" first.'],
])("a new page %s is found in a note that was read before it", async (name, text) => {
  const wiki = recordedWiki();
  wiki.note(10, APRIL, [[text]]);
  const { texts } = await startRecorded(wiki);
  wiki.add("new", { name, updatedAt: stamp(Date.now()) });
  skipSeconds(11);
  expect(await texts('about: ["new"]')).toEqual([text]);
});
