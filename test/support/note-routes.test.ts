// Other tests trust the stand-in to answer as Tiro's contract says.
import { expect, onTestFinished, test } from "vitest";
import { GUEST_KEY, KEY, OTHER_KEY, startUpstream } from "./upstream.ts";
import { TestWiki } from "./wiki.ts";

/** Notes 6, 7 and 8 lie in folders 1, 2 and 3. Folder 3 is inside folder 1. */
async function start() {
  const wiki = new TestWiki();
  for (const noteId of [6, 7, 8]) wiki.note(noteId, 0, [["Ready? Yes."]]);
  const upstream = await startUpstream({ wiki });
  onTestFinished(upstream.close);
  /** The body, or the status of a refusal. */
  const get = async (path: string, key = KEY) => {
    const response = await fetch(`${upstream.url}/v1/external/${path}`, {
      headers: { authorization: `Bearer ${key}` },
    });
    return response.ok ? response.json() : response.status;
  };
  return { wiki, get, paragraph: async () => (await get("notes/n-7/paragraphs")).content[0] };
}

test("a note has no speakers and no summaries until it is given them", async () => {
  const { get, paragraph } = await start();
  const transcript = { type: "text/plain", content: "Ready? Yes." };
  expect(await paragraph()).toEqual({ uuid: "u7-0", locked: false, transcript });
  expect(await get("notes/n-7/summaries")).toEqual({ content: [], totalSize: 0 });
});

test("a paragraph can have speakers, be HTML, be locked, or have no transcript", async () => {
  const { wiki, paragraph } = await start();
  const given = wiki.diarize(7, 0, [
    ["Ready?", "SPEAKER_0", "Ann"],
    ["Yes.", "SPEAKER_1"],
  ]);
  wiki.nameSpeaker(7, "SPEAKER_0", "Ann Lee");
  wiki.correct("Yes.", "No.");
  given.html = "<p>Ready? <b>No.</b></p>";
  const { transcript, diarizedSegments } = await paragraph();
  expect(transcript).toEqual({ type: "text/html", content: given.html });
  expect(diarizedSegments).toEqual([
    { content: "Ready?", speaker: { label: "SPEAKER_0", personName: "Ann Lee" } },
    { content: "No.", speaker: { label: "SPEAKER_1" } },
  ]);

  Object.assign(given, { locked: true, filler: "Lorem" });
  const filled = { content: "Lorem" };
  expect(await paragraph()).toMatchObject({ locked: true, transcript: filled, diarizedSegments: [filled, filled] });
  Object.assign(given, { text: null, html: undefined, segments: null });
  expect(await paragraph()).toMatchObject({ transcript: null, diarizedSegments: null });
});

test("summaries are listed by id or whole, and only for a key that sees their note", async () => {
  const { wiki, get } = await start();
  const { id } = wiki.summarize(7, "## Decisions", { locale: "ko_KR" });
  const [list, one] = ["notes/n-7/summaries", `notes/n-7/summaries/${id}?format=text/markdown`];
  expect(await get(list)).toEqual({ content: [{ id }], totalSize: 1 });
  const whole = await get(one);
  const content = { type: "text/markdown", content: "## Decisions" };
  expect(whole).toMatchObject({ id, noteGuid: "n-7", locale: "ko_KR", content });
  wiki.listsWholeSummaries = true;
  expect((await get(list)).content).toEqual([whole]);

  expect([await get(`${list}/${id}`), await get(one.replace("n-7", "n-8"))]).toEqual([400, 404]);
  for (const key of [GUEST_KEY, OTHER_KEY]) expect([await get(list, key), await get(one, key)]).toEqual([404, 404]);
});

test("folderId keeps the notes of a folder and its subfolders", async () => {
  const { wiki, get } = await start();
  const guidsIn = async (folderId: string) =>
    (await get(`workspaces/ws_main/notes?folderId=${folderId}`)).content.map(({ guid }) => guid);
  expect(await Promise.all(["1", "2", "3", "9"].map(guidsIn))).toEqual([["n-6", "n-8"], ["n-7"], ["n-8"], []]);
  wiki.noteOf(7).folderId = "3";
  wiki.noteOf(6).folderId = null;
  expect(await guidsIn("1")).toEqual(["n-7", "n-8"]);
});
