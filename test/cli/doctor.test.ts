import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { runCommand } from "../support/command.ts";
import { type Intercept, KEY, PLAN_GATE, startUpstream, type Upstream } from "../support/upstream.ts";

async function doctor(prepare: (upstream: Upstream) => object | undefined = () => undefined, run = runCommand) {
  const upstream = await startUpstream();
  upstream.wiki.note(1, Date.now(), [["Said in a note.", "p0"]]);
  upstream.wiki.diarize(1, 0, [["Said in a note.", "SPEAKER_0", "Ann Lee"]]);
  upstream.wiki.summarize(1, "Said in a summary.");
  onTestFinished(upstream.close);
  const env = { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url, ...prepare(upstream) };
  const { code, stdout, stderr } = await run(["doctor"], env);
  const lines = Object.fromEntries(stdout.split("\n").map((line) => [line.split(" ")[0], line.replace(/^\S+ +/, "")]));
  expect(stdout + stderr).not.toMatch(/s3cret|made-up|Roadmap|Hiring|Budget \d|요금|Said in|Sync 1|Ann Lee/);
  return {
    code,
    lines,
    stderr,
    upstream,
    verdicts: stdout.match(/(?<=^\S+(?: tie)? +)(fine|gated|skipped|refused|failed|differs)/gm),
  };
}

const bending = (intercept: Intercept) => (upstream: Upstream) => void Object.assign(upstream, { intercept });

test("reports every route as fine, with what depends on it, in at most two calls each", async () => {
  const { code, lines, verdicts, upstream } = await doctor(undefined, runCli);
  expect([code, verdicts]).toEqual([0, Array(18).fill("fine")]);
  expect(lines["graph/around"]).toMatch(/WikiPage\.neighborhood.*tools: get_wiki_graph/);
  expect(lines["pages/{guid}/mentions"]).toMatch(/brief_wiki_page.*list_wiki_mentions/);
  const routes = upstream.takeRoutes();
  expect(Math.max(...routes.map((route) => routes.filter((other) => other === route).length))).toBe(2);
});

test("takes the first open workspace when the default is gated", async () => {
  const { code, verdicts } = await doctor(
    ({ keys }) => void keys.set(KEY, { reach: ["ws_lite", "ws_main"], home: "ws_lite" }),
  );
  expect([code, verdicts]).toEqual([0, Array(18).fill("fine")]);
});

test("takes a gate for an expected reply", async () => {
  const { code, lines, verdicts } = await doctor(
    ({ workspaces }) => void Object.assign(workspaces.ws_main, { gate: PLAN_GATE }),
  );
  expect([code, verdicts]).toEqual([
    0,
    [...Array(3).fill("fine"), ...Array(8).fill("gated"), ...Array(5).fill("fine"), "skipped", "fine"],
  ]);
  expect(lines.pages).toContain("WIKI_PLAN_REQUIRED");
});

test.each<[string, string, RegExp, Intercept]>([
  [
    "a drifted field, by path and type",
    "graph/around",
    /^differs +nodes\[\]\.canonicalName should be string, but is array/,
    ({ route }, { body }) => {
      if (route === "graph/around") body.nodes[0].canonicalName = [body.nodes[0].canonicalName];
    },
  ],
  [
    "a route that is not there",
    "graph/expand",
    /^differs +HTTP 404/,
    ({ route }, reply) => route === "graph/expand" && Object.assign(reply, { status: 404 }),
  ],
  [
    "a 400 that quotes wiki text",
    "graph/links",
    /^differs +HTTP 400/,
    ({ route }, reply) =>
      route === "graph/links" && Object.assign(reply, { status: 400, body: { error: { message: "Roadmap" } } }),
  ],
  [
    "an ignored folderId",
    "graph/seed?folderId",
    /^differs +folderId is ignored/,
    ({ query }, { body }) =>
      query.has("folderId") && body.nodes?.push({ guid: "p", canonicalName: "Roadmap", pageType: "X" }),
  ],
  [
    "links that fall short of the row's count",
    "pages/{guid}",
    /^differs +it holds \d+ of the \d+ links/,
    ({ route }, { body }) => /^pages\/\w+$/.test(route) && body.links.pop(),
  ],
  [
    "an expand that is always empty",
    "graph/expand",
    /^differs +it has no edge/,
    ({ route }, { body }) => route === "graph/expand" && body.edges.splice(0),
  ],
  [
    "mentions that are missing",
    "pages/{guid}/mentions",
    /^differs +it is empty/,
    ({ route }, { body }) => route.endsWith("mentions") && body.content.splice(0),
  ],
  [
    "a folderId that is always refused",
    "graph/seed?folderId",
    /^differs +HTTP 400/,
    ({ route, query }, reply) =>
      route === "graph/seed" && query.has("folderId") && Object.assign(reply, { status: 400 }),
  ],
  [
    "a folderId that the list of notes ignores",
    "notes?folderId",
    /^differs +folderId is ignored/,
    ({ route, query }, { body }) =>
      route === "notes" &&
      query.has("folderId") &&
      body.content.push({ guid: "n-1", createdAt: "2026-03-05T09:00:00Z", updatedAt: "2026-03-05T09:00:00Z" }),
  ],
  [
    "a summary of another shape",
    "notes/{guid}/summaries/{id}",
    /^differs +content should be object, but is string/,
    ({ route }, { body }) => route.includes("summaries/") && Object.assign(body, { content: "Said in a summary." }),
  ],
  [
    "rows without a time",
    "pages",
    /^differs +content\[\] lacks updatedAt/,
    ({ route }, { body }) => route === "pages" && Object.assign(body.content[0], { updatedAt: null }),
  ],
  [
    "a 503",
    "folders",
    /^failed .*503/,
    ({ route }, reply) => route === "folders" && Object.assign(reply, { status: 503 }),
  ],
])("exits 1 for %s, and finds the other routes fine", async (_, subject, line, intercept) => {
  const { code, lines, verdicts } = await doctor(bending(intercept));
  expect(lines[subject]).toMatch(line);
  expect([code, verdicts?.filter((verdict) => verdict === "fine").length]).toEqual([
    1,
    subject.endsWith("mentions") ? 16 : 17,
  ]);
});

test.each<[string, (upstream: Upstream) => object, string, RegExp]>([
  ["a key with no secret half", () => ({ TIRO_API_KEY: "owner" }), "TIRO_API_KEY", /secret half/],
  ["a refused key", () => ({ TIRO_API_KEY: "wrong.s3cret" }), "workspaces", /^refused +HTTP 401/],
  ["a URL with the prefix in it", ({ url }) => ({ TIRO_API_URL: `${url}/v1/external` }), "workspaces", /TIRO_API_URL/],
  [
    "a URL where nothing listens",
    ({ close }) => ({ _: String(close()) }),
    "workspaces",
    /^failed .*ECONNREFUSED.*TIRO_API_URL/,
  ],
  [
    "a Redis that is not one",
    ({ url }) => ({ REDIS_URL: url.replace("http://", "redis://:s3cret@") }),
    "REDIS_URL",
    /^failed/,
  ],
])("catches %s", async (_, prepare, subject, line) => {
  // A client of Redis that went on reconnecting would keep the process alive.
  const { code, lines } = await doctor(prepare, subject === "REDIS_URL" ? runCli : runCommand);
  expect(lines[subject]).toMatch(line);
  expect(code).toBe(1);
});

test("asks for a key in one line", async () => {
  const { code, stderr } = await doctor(() => ({ TIRO_API_KEY: "" }));
  expect([code, stderr]).toEqual([1, "tiro-graph: doctor needs TIRO_API_KEY, to try Tiro's routes with\n"]);
});

test.each([
  [
    "a key without the scope",
    "notes",
    /^skipped.*notes scope/,
    ({ route }, reply) => route === "notes" && Object.assign(reply, { status: 403 }),
  ],
  [
    "uuids that no mention has",
    "note",
    /^tie +skipped +none found/,
    ({ route }, { body }) => route.endsWith("paragraphs") && Object.assign(body.content[0], { uuid: "other" }),
  ],
  [
    "paragraphs without speakers",
    "speakers",
    /^skipped +none seen in 1 notes/,
    ({ route }, { body }) => route.endsWith("paragraphs") && Object.assign(body.content[0], { diarizedSegments: null }),
  ],
  [
    "speakers without names",
    "speakers",
    /^skipped .*none with a name/,
    ({ route }, { body }) =>
      route.endsWith("paragraphs") && Object.assign(body.content[0].diarizedSegments[0].speaker, { personName: null }),
  ],
  [
    "notes without summaries",
    "notes/{guid}/summaries/{id}",
    /^skipped +no summary seen/,
    ({ route }, { body }) => route.endsWith("summaries") && body.content.splice(0),
  ],
  [
    "summaries that are refused",
    "notes/{guid}/summaries",
    /^skipped +HTTP 403/,
    ({ route }, reply) => route.endsWith("summaries") && Object.assign(reply, { status: 403 }),
  ],
])("says what %s means for notes, which is no fault", async (_, subject, line, intercept) => {
  const { code, lines } = await doctor(bending(intercept));
  expect([code, lines[subject]]).toEqual([0, expect.stringMatching(line)]);
});

test("finds a tie, speakers and a summary beyond the first reply of notes", async () => {
  const { lines } = await doctor(({ wiki }) => {
    const telling = wiki.noteOf(1);
    wiki.notes.clear();
    for (let id = 2; id < 250; id++) wiki.note(id, 0, [["Said in passing."]]);
    wiki.notes.set(telling.guid, telling);
    return {};
  });
  expect([lines.note, lines.speakers, lines["notes/{guid}/summaries/{id}"]]).toEqual(
    Array(3).fill(expect.stringMatching(/^(tie +)?fine/)),
  );
});
