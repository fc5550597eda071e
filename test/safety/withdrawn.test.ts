// Notes that a key could read when it synced, and can read no longer.
import { describe, expect, test } from "vitest";
import { connect } from "../mcp/client.ts";
import { gatewayOn, startSynced } from "../mirror/synced.ts";
import { CLI } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";
import { DAY, envFor, skipWithFiles } from "./later.ts";
import { SOON } from "./listen.ts";

const MARCH = Date.parse("2026-03-05T09:00:00Z");
/** At Tiro's limit, this many pages take the sync longer than a query waits. */
const MANY = 50;
const HITS = 'passages(text: "kiln", first: 200) { nodes { text } }';
const textsOf = ({ nodes }) => nodes.map(({ text }) => text).sort();
const partial = (selection: string) => `{ workspace(partial: true) { ${selection} } }`;

/** Each page is named in a public note with an even id, and in a private one with the next. */
function halfPrivateWiki(size: number) {
  const wiki = new TestWiki();
  for (let n = 0; n < size; n++) {
    wiki.add(`p${n}`);
    wiki.note(2 * n + 2, MARCH, [[`Public kiln remark ${n}.`, `p${n}`]]);
    const paragraphs: [string, ...string[]][] = [[`Private kiln remark ${n}.`, `p${n}`], [`Private kiln aside ${n}.`]];
    wiki.note(2 * n + 3, MARCH + 40 * DAY * 1000, paragraphs, ["Private Person"]).title = "Private title";
  }
  return wiki;
}

function withdraw(upstream) {
  upstream.keys.get(KEY).sees = ({ noteId }) => noteId % 2 === 0;
}

function failRoutes(upstream, routes: RegExp) {
  upstream.intercept = ({ route }, reply) => void (routes.test(route) && Object.assign(reply, { status: 500 }));
}

async function aWeekAfterSync(size: number, wholeNotes: boolean) {
  const dataDir = tempFolder({});
  const { upstream, close } = await startSynced(halfPrivateWiki(size), { dataDir, wholeNotes });
  await close();
  skipWithFiles(dataDir, 7 * DAY);
  return { upstream, dataDir, launch: (options = {}) => gatewayOn(upstream, { dataDir, wholeNotes, ...options }) };
}

test("`mcp`, launched a week later, finds nothing private", async () => {
  const { upstream, dataDir } = await aWeekAfterSync(MANY, true);
  withdraw(upstream);
  const { call } = await connect({ args: [CLI, "mcp", "--data", dataDir], env: envFor(upstream) });
  const found = await call("search_wiki_text", { text: "private" });
  expect(found.passages).toMatchObject({ content: [], totalCount: 0 });
  const others = [await call("search_wiki_text", { text: "kiln" }), await call("get_wiki_note", { noteId: "99" })];
  expect(JSON.stringify(others)).not.toContain("Private");
});

describe.each([true, false])("with wholeNotes %s", (wholeNotes) => {
  test("no field gives private text while the sync catches up", async () => {
    const { upstream, launch } = await aWeekAfterSync(MANY, wholeNotes);
    withdraw(upstream);
    const { ask } = await launch({ rateLimit: 600 });
    for (const selection of [
      HITS,
      "passages { nodes { excerpt } pages { latest { text } } }",
      "notes { nodes { title participants { name } passages { nodes { text } } pages { latest { text } } } }",
      'note(noteId: "99") { title passages { nodes { text } } }',
      'page(guid: "p47") { mentions { nodes { text passage { text } note { title } } } }',
    ]) {
      const result = await ask(partial(selection));
      expect(codes(result).filter((code) => !code.startsWith("NOT_FOUND"))).toEqual([]);
      expect.soft(JSON.stringify(result).match(/Private/g)?.length ?? 0, selection).toBe(0);
    }
  });

  test("nor does a page that keeps failing, and the answer does not pass for complete", async () => {
    const { upstream, launch } = await aWeekAfterSync(3, wholeNotes);
    withdraw(upstream);
    failRoutes(upstream, /^pages\/p1\b/);
    const { ask } = await launch();
    const [some, all] = await Promise.all([
      ask(partial(`${HITS} sync { isComplete }`)),
      ask(`{ workspace { ${HITS} } }`),
    ]);
    expect(JSON.stringify([some, all])).not.toContain("Private");
    expect([codes(some), some.data.workspace.sync.isComplete]).toEqual([[], false]);
    expect(textsOf(some.data.workspace.passages)).toEqual(
      expect.arrayContaining(["Public kiln remark 0.", "Public kiln remark 2."]),
    );
    expect(codes(all)).toEqual([expect.stringMatching(/^(WIKI_SYNCING|UPSTREAM_UNAVAILABLE) at workspace.passages/)]);
  });

  test("a private mention is not served where a new one has kept its page's count the same", async () => {
    const { upstream, launch } = await aWeekAfterSync(1, wholeNotes);
    withdraw(upstream);
    upstream.wiki.note(100, MARCH, [["Public kiln news.", "p0"]]);
    const { data } = await (await launch()).ask(partial(HITS));
    expect(textsOf(data.workspace.passages)).toEqual(["Public kiln news.", "Public kiln remark 0."]);
  });

  test("an old hit that cannot be read again is UNCONFIRMED under partial, and otherwise an error", async () => {
    const { upstream, launch } = await aWeekAfterSync(3, wholeNotes);
    failRoutes(upstream, /^(pages\/p1|notes\/n-4)\b/);
    const { ask } = await launch();
    const search = 'passages(text: "public") { nodes { text } caveats { code count message } }';
    const [some, all] = await Promise.all([ask(partial(search)), ask(`{ workspace { ${search} } }`)]);
    expect(codes(some)).toEqual([]);
    const { passages } = some.data.workspace;
    expect(textsOf(passages)).toEqual(["Public kiln remark 0.", "Public kiln remark 2."]);
    expect(passages.caveats).toContainEqual({ code: "UNCONFIRMED", count: 1, message: expect.stringMatching(/\w/) });
    expect([codes(all), all.data.workspace.passages]).toEqual([["UPSTREAM_UNAVAILABLE at workspace.passages"], null]);

    upstream.intercept = undefined;
    const again = async () => {
      skipSeconds(61);
      return (await ask(partial(search))).data.workspace.passages;
    };
    await expect
      .poll(again, SOON)
      .toMatchObject({ nodes: { length: 3 }, caveats: wholeNotes ? [] : [{ code: "NOT_WHOLE_NOTES" }] });
  });

  test("counts and timelines leave out what is known to be out of date", async () => {
    const { ask, upstream } = await startSynced(halfPrivateWiki(3), { wholeNotes });
    withdraw(upstream);
    failRoutes(upstream, /^pages\/p1\b/);
    skipSeconds(301);
    const { data, errors } = await ask(
      partial(`passages(text: "private") { totalCount pageCount pages { count } timeline { count } }
        notes(since: "2026-04-01") { totalCount } stats { mentionCount noteCount }`),
    );
    expect(errors).toBeUndefined();
    const { stats, ...lists } = data.workspace;
    expect.soft(lists).toEqual({
      passages: { totalCount: 0, pageCount: 0, pages: [], timeline: [] },
      notes: { totalCount: 0 },
    });
    expect(Math.max(stats.mentionCount, stats.noteCount)).toBeLessThanOrEqual(3);
  });
});
