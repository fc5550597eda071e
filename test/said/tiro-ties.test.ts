import { expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { skipSeconds } from "../support/clock.ts";
import { APRIL, recordedWiki, startRecorded } from "./recorded.ts";

const idsOf = ({ nodes }) => nodes.map(({ noteId }) => noteId);

function wikiWithNoTie() {
  const wiki = recordedWiki();
  for (const { paragraphs } of wiki.notes.values()) for (const paragraph of paragraphs) paragraph.uuid += "-other";
  return wiki;
}

test("a tie that never matches loses only the way from a mention to its note, and counts nothing twice", async () => {
  const fields = `stats { noteCount mentionCount } meetings { totalCount nodes { title pages { count page { guid } } } }
    notes { totalCount } about: notes(about: ["Hiring"]) { nodes { title } } with: notes(participant: "Annie") { totalCount }
    inFolder: notes(folderId: 2) { totalCount } told: meetings(about: ["Pricing"]) { totalCount }
    passages(about: ["Pricing"]) { totalCount nodes { text speakerName } timeline(unit: MONTH) { count } pages(role: SPEAKER) { count } }
    decided: passages(kind: DECISION) { totalCount } ask(question: "pricing") { excerpts { text } }`;
  const [tied, untied] = [await startRecorded(), await startRecorded(wikiWithNoTie())];
  const expected = await tied.select(fields);
  expect(expected).toMatchObject({
    stats: { noteCount: 3 },
    about: { nodes: [{ title: "Sync 9" }, { title: "Sync 7" }] },
  });
  expect(await untied.select(fields)).toEqual(expected);
  expect(
    await untied.select(`sync { notice } note(noteId: "7") { passages { totalCount } }
      page(guid: "hiring") { mentions { nodes { text passage { text } note { noteId title } } } }`),
  ).toEqual({
    sync: { notice: expect.stringContaining("could be tied") },
    note: { passages: { totalCount: 2 } },
    page: {
      mentions: {
        nodes: [
          {
            text: "Is that all? No, Hiring is slow.",
            passage: { text: "Is that all? No, Hiring is slow." },
            note: { noteId: "7", title: null },
          },
        ],
      },
    },
  });
});

test("the gateway adds no page, link or mention for what a note names", async () => {
  const { select } = await startRecorded();
  expect(
    await select('stats { pageCount linkCount mentionCount } page(guid: "hiring") { mentions { totalCount } }'),
  ).toEqual({
    stats: { pageCount: 4, linkCount: 0, mentionCount: 3 },
    page: { mentions: { totalCount: 1 } },
  });
});

test("the ids of a note and of its passages keep working once it is tied, and once it is no longer", async () => {
  const wiki = recordedWiki();
  wiki.note(10, APRIL, [["First."], ["Second. Third."]]);
  wiki.diarize(10, 1, [
    ["Second.", "SPEAKER_0"],
    ["Third.", "SPEAKER_1"],
  ]);
  wiki.summarize(10, "In short.");
  const gateway = await startRecorded(wiki);
  const { call } = await connect(gateway);
  const given = [];
  async function checkAll(current: string) {
    const { note } = await gateway.select('note(noteId: "n-10") { noteId passages { nodes { id text } } }');
    expect([note.noteId, note.passages.nodes.length]).toEqual([current, 4]);
    given.push(...note.passages.nodes.map((passage) => ({ ...passage, noteId: current })));
    for (const { noteId, id, text } of given) {
      expect(
        await gateway.select(
          `note(noteId: "${noteId}") { noteId passages(around: "${id}", first: 1) { nodes { text } } }`,
        ),
      ).toEqual({
        note: { noteId: current, passages: { nodes: [{ text }] } },
      });
    }
    const { ask } = await gateway.select(
      `ask(question: "third", noteId: "${given[0].noteId}") { excerpts { note { noteId } } }`,
    );
    expect(ask.excerpts).toEqual([{ note: { noteId: current } }]);
    expect(JSON.stringify(await call("get_wiki_note", { noteId: "n-10" }))).toContain("In short.");
  }

  await checkAll("n-10");
  Object.assign(wiki.mention("ann", "First.", 10, APRIL), { paragraphUuid: "u10-0" });
  wiki.touch("ann");
  skipSeconds(11);
  await gateway.settled();
  await checkAll("10");
  wiki.touch("ann", { mentions: [] });
  skipSeconds(11);
  await gateway.settled();
  await checkAll("n-10");
});

test("folderId goes by Tiro's own filter, subfolders included", async () => {
  const { select, texts, upstream } = await startRecorded();
  // Note 9 is in folder 1, note 8 in its subfolder 3, and note 7 in folder 2.
  const { a, b, unknown, ask } =
    await select(`a: notes(folderId: 1) { nodes { noteId } } b: notes(folderId: 2) { nodes { noteId } }
    unknown: notes(folderId: 99) { nodes { noteId } } ask(question: "pricing", folderId: 3) { excerpts { note { noteId } } }`);
  expect([idsOf(a), idsOf(b), idsOf(unknown), ask.excerpts]).toEqual([
    ["n-9", "8"],
    ["7"],
    [],
    [{ note: { noteId: "8" } }],
  ]);
  expect(await texts('text: "pricing", folderId: 1')).toEqual(["Pricing held up."]);
  expect(upstream.calls.flatMap(({ query }) => query.get("folderId") ?? []).sort()).toEqual(["1", "2", "3"]);
});
