// Text that is corrected on Tiro while no row and no `updatedAt` moves, so that only reading it again can show it.
import { describe, expect, test } from "vitest";
import { startSynced } from "../mirror/synced.ts";
import { latch } from "../server/requests.ts";
import { runCli } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes } from "../support/gateway.ts";
import { stamp, TestWiki } from "../support/wiki.ts";
import { DAY, envFor, skipWithFiles } from "./later.ts";
import { listen, SOON } from "./listen.ts";

const MARCH = Date.parse("2026-03-05T09:00:00Z");
// The old text is the longer, and two pages hold it. So it would win over the new one if only one were read again.
const [OLD, NEW] = ["The kiln costs forty thousand, we were told.", "The kiln costs ninety."];
const [OLD_ASIDE, NEW_ASIDE] = ["The door code is 4711.", "The door code is 1234."];
const SEARCH = 'passages(text: "kiln") { nodes { text } }';
const NO_CACHE = { "cache-control": "no-cache" };
const isRead = (route: string) => /^(pages|notes)\/./.test(route);

function kilnWiki() {
  const wiki = new TestWiki();
  for (const guid of ["ann", "kiln", "budget"]) wiki.add(guid);
  wiki.note(7, MARCH, [[OLD, "ann", "kiln"], [OLD_ASIDE]]);
  return wiki;
}

/** The distinct values of every `text` and `excerpt` in an answer. */
const textsIn = (answer: unknown) => [
  ...new Set(Array.from(JSON.stringify(answer).matchAll(/"(?:text|excerpt)":"(.*?)"/g), ([, text]) => text)),
];

describe.each([true, false])("with wholeNotes %s", (wholeNotes) => {
  async function corrected(options = {}) {
    const gateway = await startSynced(kilnWiki(), { wholeNotes, ...options });
    gateway.wiki.correct(OLD, NEW);
    return gateway;
  }

  test.each([
    SEARCH,
    'passages(about: ["ann"]) { edges { node { excerpt } } }',
    'passages(text: "kiln") { pages { latest { text } } }',
    'note(noteId: "7") { passages(first: 1) { nodes { text } } }',
    'note(noteId: "7") { pages { latest { text } } }',
    "notes { nodes { passages(first: 1) { nodes { text } } } }",
    'page(guid: "ann") { mentions { nodes { text } } }',
    'page(guid: "ann") { mentions { nodes { passage { text } } } }',
    'page(guid: "ann") { mentions { nodes { note { passages(first: 1) { nodes { text } } } } } }',
    'sharedNotes(names: ["ann", "kiln"]) { nodes { mentions { text passage { text } } } }',
  ])("28 days later, the new text is in %s", async (selection) => {
    const { ask } = await corrected();
    skipSeconds(28 * DAY);
    const result = await ask(`{ workspace { ${selection} } }`);
    expect([codes(result), textsIn(result)]).toEqual([[], [NEW]]);
  });

  test.each([
    ["partial", "(partial: true)", {}],
    ["no-cache", "", NO_CACHE],
  ])("and so it is under %s, after the old answer was cached", async (_, args, headers) => {
    const { ask } = await corrected();
    const query = `{ workspace${args} { ${SEARCH} } }`;
    for (let n = 0; n < 3; n++) await ask(query);
    skipSeconds(28 * DAY);
    expect(textsIn(await ask(query, {}, headers))).toEqual([NEW]);
  });

  test("a cached answer ends when its text passes --max-age, though the last check is fresh", async () => {
    const { ask } = await corrected({ freshSeconds: 60, maxAgeSeconds: 100 });
    skipSeconds(70);
    for (let n = 0; n < 4; n++) await ask(`{ workspace { ${SEARCH} } }`);
    skipSeconds(35);
    expect(textsIn(await ask(`{ workspace { ${SEARCH} } }`))).toEqual([NEW]);
  });

  test("a hit that no longer matches leaves the list and its count", async () => {
    const { ask } = await corrected();
    skipSeconds(28 * DAY);
    const { data } = await ask(
      '{ workspace { passages(text: "forty") { totalCount nodes { text } timeline { count } } } }',
    );
    expect(data.workspace.passages).toEqual({ totalCount: 0, nodes: [], timeline: [] });
  });

  test("`query` prints the new text", async () => {
    const dataDir = tempFolder({});
    const { upstream, close } = await corrected({ dataDir });
    await close();
    skipWithFiles(dataDir, 28 * DAY);
    const flags = ["--data", dataDir, wholeNotes ? "--whole-notes" : "--no-whole-notes"];
    const args = ["query", "SearchWikiText", "--variables", '{"text":"kiln"}', ...flags];
    const { code, stdout } = await runCli(args, envFor(upstream));
    expect([code, textsIn(JSON.parse(stdout))]).toEqual([0, [NEW]]);
  });

  test("a new mention of an old paragraph is not told with the old text", async () => {
    const { url, wiki, upstream } = await corrected({ freshSeconds: 0.1 });
    skipSeconds(28 * DAY);
    // So that no background reading can bring the correction first.
    upstream.intercept = ({ route }, reply) =>
      void (/^(pages\/(ann|kiln)|notes\/)/.test(route) && Object.assign(reply, { status: 500 }));
    const heard = await listen(url, "subscription { wikiChanged { newMentions { text passage { text } } } }");
    Object.assign(wiki.mention("budget", NEW, 7, Date.now() + 1000), { paragraphId: 700, paragraphUuid: "u7-0" });
    wiki.touch("budget");
    const told = () => heard.find(({ data }) => data.wikiChanged.newMentions.length > 0);
    await expect.poll(told, SOON).toMatchObject({
      data: { wikiChanged: { newMentions: [{ text: NEW, passage: null }] } },
      errors: [{ extensions: { code: "UPSTREAM_UNAVAILABLE" } }],
    });
  });

  test("OLD_PARTS says that a search may miss a correction, until the background has read it", async () => {
    const { ask, upstream } = await corrected();
    const look = async () => {
      const { data, errors } = await ask(`{ workspace {
        passages(text: "ninety") { totalCount caveats { code } } notes(about: ["budget"]) { caveats { code } }
      } }`);
      return errors ?? data.workspace;
    };
    const seeing = (totalCount, old) => {
      const caveats = [...(wholeNotes ? [] : [{ code: "NOT_WHOLE_NOTES" }]), ...old];
      const unmatched = totalCount > 0 ? [] : [{ code: "UNMATCHED_WORD" }];
      return { passages: { totalCount, caveats: [...unmatched, ...caveats] }, notes: { caveats } };
    };
    expect(await look()).toEqual(seeing(0, []));

    const { opened, open } = latch();
    upstream.intercept = ({ route }) => isRead(route) && opened;
    skipSeconds(2 * 3600);
    expect(await look()).toEqual(seeing(0, [{ code: "OLD_PARTS" }]));
    open();
    await expect.poll(look, SOON).toEqual(seeing(1, []));
  });

  test("text that has just been confirmed costs no further call", async () => {
    const { ask } = await corrected();
    skipSeconds(28 * DAY);
    await ask(`{ workspace { ${SEARCH} } }`);
    const result = await ask('{ workspace { passages(text: "costs") { nodes { text } } } }');
    expect([textsIn(result), result.extensions.cost.upstreamCalls]).toEqual([[NEW], 0]);
  });

  test("only --stale-if-error serves text that is past --max-age", async () => {
    const gateways = [await corrected(), await corrected({ staleIfErrorSeconds: DAY })];
    for (const { upstream } of gateways) upstream.intercept = (_, reply) => void Object.assign(reply, { status: 503 });
    skipSeconds(2 * 3600);
    const [strict, lenient] = await Promise.all(gateways.map(({ ask }) => ask(`{ workspace { ${SEARCH} } }`)));
    expect([codes(strict), textsIn(strict)]).toEqual([[expect.stringMatching(/^UPSTREAM_UNAVAILABLE/)], []]);
    expect([codes(lenient), textsIn(lenient)]).toEqual([[], [OLD]]);
    expect(lenient.extensions.stale.ageSeconds).toBeGreaterThanOrEqual(2 * 3600);
  });
});

describe("a paragraph that names no page", () => {
  const DOOR = 'passages(text: "door") { nodes { text } }';

  test.each([
    [DOOR, {}],
    [DOOR, NO_CACHE],
    ['note(noteId: "7") { passages { nodes { text } } }', {}],
  ])("has its new text 28 days later in %s, with the headers %j", async (selection, headers) => {
    const { ask, wiki } = await startSynced(kilnWiki());
    wiki.correct(OLD_ASIDE, NEW_ASIDE);
    skipSeconds(28 * DAY);
    const texts = textsIn(await ask(`{ workspace { ${selection} } }`, {}, headers));
    expect(texts.filter((text) => text !== OLD)).toEqual([NEW_ASIDE]);
  });

  test("is not served 28 days after it was locked", async () => {
    const { ask, wiki } = await startSynced(kilnWiki());
    wiki.notes.get("n-7").paragraphs[1].locked = true;
    skipSeconds(28 * DAY);
    expect((await ask(`{ workspace { ${DOOR} } }`)).data.workspace.passages).toEqual({ nodes: [] });
  });

  test("is neither served nor counted while its note is known to have changed and cannot be read", async () => {
    const { ask, wiki, upstream } = await startSynced(kilnWiki());
    wiki.correct(OLD_ASIDE, NEW_ASIDE);
    wiki.notes.get("n-7").updatedAt = stamp(Date.now());
    upstream.intercept = ({ route }, reply) =>
      void (route.endsWith("paragraphs") && Object.assign(reply, { status: 500 }));
    skipSeconds(301);
    const { data } = await ask('{ workspace(partial: true) { passages(text: "door") { totalCount nodes { text } } } }');
    expect(data.workspace.passages).toEqual({ totalCount: 0, nodes: [] });
  });
});
