import { expect, test } from "vitest";
import { APRIL, recordedWiki, startRecorded } from "../said/recorded.ts";
import { skipSeconds } from "../support/clock.ts";
import { startGateway } from "../support/gateway.ts";
import { latch } from "./requests.ts";

const SECRET = "hush-hush";
const until = { timeout: 10_000 };

const post = (url: string, body: unknown, authorization = `Bearer ${SECRET}`) =>
  fetch(`${url}/webhooks/tiro`, {
    method: "POST",
    headers: { authorization, "content-type": "application/json" },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });

const eventOf = (type: string, resourceId: string, resource = {}) => ({
  ...{ id: "e1", type, createdAt: "2026-04-08T00:00:00Z", workspaceGuid: "ws_main" },
  data: { resourceType: "Note", resourceId, resource },
});

async function start(wiki = recordedWiki(), options = {}) {
  const gateway = await startRecorded(wiki, { webhookSecret: SECRET, ...options });
  const send = async (...event: Parameters<typeof eventOf>) =>
    expect((await post(gateway.url, eventOf(...event))).status).toBe(204);
  return { ...gateway, send };
}

function deleteNote(wiki, id: number) {
  wiki.notes.delete(`n-${id}`);
  for (const page of wiki.pages.values()) page.mentions = page.mentions.filter(({ noteId }) => noteId !== id);
}

test("without the secret there is no such route", async () => {
  expect((await post((await startGateway()).url, eventOf("note.deleted", "n-7"))).status).toBe(404);
});

test("only a POST of JSON with the secret is taken, and an event that it does not know is ignored", async () => {
  const { url, upstream, texts } = await start();
  const event = eventOf("note.deleted", "n-7");
  const statuses = async (replies) => (await Promise.all(replies)).map(({ status }) => status);
  const wrong = ["", "Bearer ", "Bearer hush", `Bearer ${SECRET}x`, SECRET].map((given) => post(url, event, given));
  expect(await statuses([...wrong, fetch(`${url}/webhooks/tiro`), post(url, "{")])).toEqual([
    401, 401, 401, 401, 401, 405, 400,
  ]);
  const unknown = [
    ...["folder.note.added", "note_document.generated", "note.starred"].map((type) => eventOf(type, "n-7")),
    { ...eventOf("note.created", "n-70"), workspaceGuid: "ws_other" },
    ...[{ type: "note.deleted" }, {}, [], null],
  ];
  expect(await statuses(unknown.map((body) => post(url, body)))).toEqual(unknown.map(() => 204));
  expect([await texts('text: "morning"'), upstream.takeRoutes()]).toEqual([["Good morning."], []]);
});

test("the secret is no access token, and the route needs none", async () => {
  const { url, ask } = await startGateway({ access: { token: "a-token-of-some-length" }, webhookSecret: SECRET });
  expect((await post(url, eventOf("note.deleted", "n-7"))).status).toBe(204);
  expect((await ask("{ workspace { name } }", {}, { authorization: `Bearer ${SECRET}` })).errors).toMatchObject([
    { extensions: { code: "UNAUTHENTICATED" } },
  ]);
});

test("a deleted note leaves the counts before Tiro has answered, and no search or mention gives its text", async () => {
  const { wiki, upstream, send, texts, select } = await start();
  const counts = 'notes { totalCount } passages(text: "morning") { totalCount }';
  expect(await select(counts)).toEqual({ notes: { totalCount: 3 }, passages: { totalCount: 1 } });
  expect(await texts('text: "pricing"')).toHaveLength(3);
  deleteNote(wiki, 7);
  const { opened, open } = latch();
  upstream.intercept = ({ route }) => route !== "pages" && opened;
  await send("note.deleted", "n-7");
  expect(await select(counts, true)).toEqual({ notes: { totalCount: 2 }, passages: { totalCount: 0 } });
  open();
  expect(await texts('text: "pricing"')).toEqual(["Pricing held up."]);
  expect((await select('page(guid: "hiring") { mentions { nodes { text } } }')).page.mentions.nodes).toEqual([]);
  await expect
    .poll(() => select("sync { notice hasWholeNotes } passages { caveats { code } }", true), until)
    .toEqual({
      sync: { notice: null, hasWholeNotes: true },
      passages: { caveats: [] },
    });
});

test("an event is only a hint: a note that Tiro still has comes back, and nothing of the body is served", async () => {
  const { send, texts, settled, select } = await start();
  const before = await texts("first: 50");
  await send("note.deleted", "n-7", { title: "Forged" });
  await send("note_summary.updated", "2", { noteGuid: "n-8", content: { type: "text/markdown", content: "Forged" } });
  await settled();
  expect(await texts("first: 50")).toEqual(before);
  expect(JSON.stringify(await select("notes { nodes { title } }"))).not.toContain("Forged");
});

test("a changed paragraph, summary or participant, and a new note, show though no updatedAt has moved", async () => {
  const { wiki, send, texts, select } = await start();
  wiki.correct("Good morning.", "Good evening.");
  wiki.noteOf(8).summaries.length = 0;
  wiki.summarize(9, "## Decisions\n- Eat outside.");
  await send("note.user_content.updated", "n-7");
  await send("note_summary.deleted", "2", { noteGuid: "n-8" });
  await send("note_summary.generated", "3", { noteGuid: "n-9" });
  expect([...(await texts('text: "morning"', true)), ...(await texts('text: "yearly"', true))]).toEqual([]);
  await expect.poll(() => texts("kind: DECISION", true), until).toEqual(["Eat outside.", "Raise Pricing by a tenth."]);
  expect(await texts('text: "evening"', true)).toEqual(["Good evening."]);

  wiki.note(10, APRIL, [["Just recorded."]]);
  wiki.noteOf(9).participants = ["Cy"];
  await send("note.ended", "n-10");
  await send("note.participants.updated", "n-9");
  await expect.poll(() => texts('text: "recorded"', true), until).toEqual(["Just recorded."]);
  await expect
    .poll(async () => (await select('notes(participant: "Cy") { totalCount }', true)).notes.totalCount, until)
    .toBe(1);
});

test("a run of deleted notes does not pass for a route that is refused", async () => {
  const wiki = recordedWiki();
  const ids = Array.from({ length: 14 }, (_, n) => 10 + n);
  for (const id of ids) wiki.note(id, APRIL, [["Soon gone."]]);
  const { send, texts, settled } = await start(wiki);
  for (const id of ids) deleteNote(wiki, id);
  for (const id of ids) await send("note.deleted", `n-${id}`);
  await settled();
  wiki.summarize(9, "## Decisions\n- Eat outside.");
  await send("note_summary.generated", "3", { noteGuid: "n-9" });
  await expect.poll(() => texts("kind: DECISION", true), until).toContain("Eat outside.");
});

test("a burst of events is background work, and leaves queries their budget", async () => {
  const { send, upstream, ask } = await start(undefined, { rateLimit: 600 });
  const startedAt = Date.now();
  for (let n = 0; n < 400; n++) await send(n % 2 ? "note.deleted" : "note.ended", `n-${n % 4 ? 7 + (n % 3) : n}`);
  // The sync's pace is five calls a second, and a listing is made every two seconds.
  expect(upstream.calls.length).toBeLessThan(10 + 6 * ((Date.now() - startedAt) / 1000));
  skipSeconds(11);
  expect((await ask('{ workspace { search(keyword: "Ann") { name } } }')).errors).toBeUndefined();
});
