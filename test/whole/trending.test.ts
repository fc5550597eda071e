import { describe, expect, test } from "vitest";
import { codes } from "../support/gateway.ts";
import { seeded, stamp, TestWiki } from "../support/wiki.ts";
import { DAY, onFolder, onTiro, START, synced } from "./wikis.ts";

const PAGES = Array.from({ length: 24 }, (_, n) => `t${String(n).padStart(2, "0")}`);
const isPerson = (page: string) => PAGES.indexOf(page) % 3 === 0;

/** Notes at midnight, so that many lie exactly on a period's edge. A note may name a page twice. */
function notesFor(seed: number) {
  const random = seeded(seed);
  return Array.from({ length: 150 }, (_, id) => ({
    id: id + 1,
    at: START + random(100) * DAY,
    pages: Array.from({ length: 1 + random(5) }, () => PAGES[random(1 + random(PAGES.length))]),
  }));
}
type Notes = ReturnType<typeof notesFor>;

function bruteForce(notes: Notes, given: { since?: number; until?: number; subtype?: string; first: number }) {
  const until = given.until ?? Math.max(...notes.map(({ at }) => at)) + 1;
  const since = given.since ?? until - 30 * DAY;
  const count = (page: string, from: number, to: number) =>
    notes.filter(({ at, pages }) => at >= from && at < to && pages.includes(page)).length;
  const score = ({ count, countBefore }) => (count - countBefore) / Math.sqrt(countBefore + 1);
  return PAGES.filter((page) => !given.subtype || isPerson(page))
    .map((name) => ({
      page: { name },
      count: count(name, since, until),
      countBefore: count(name, 2 * since - until, since),
    }))
    .filter((trend) => score(trend) > 0)
    .sort((a, b) => score(b) - score(a) || b.count - a.count)
    .slice(0, given.first);
}

const SOURCES = {
  Tiro: (notes: Notes) => {
    const wiki = new TestWiki();
    for (const page of PAGES) wiki.add(page, isPerson(page) ? { pageType: "ENTITY", subtype: "PERSON" } : {});
    for (const { id, at, pages } of notes.toSorted((a, b) => a.at - b.at))
      for (const page of pages) wiki.mention(page, `About ${page}.`, id, at);
    return synced(wiki);
  },
  "a folder": (notes: Notes) =>
    onFolder(
      Object.fromEntries([
        ...PAGES.map((page) => [`${isPerson(page) ? "people/" : ""}${page}.md`, "Text."]),
        ...notes.map(({ id, at, pages }) => [
          `${stamp(at).slice(0, 10)} n${id}.md`,
          pages.map((page) => `About [[${page}]].`).join("\n\n"),
        ]),
        // Its file's time is today, which must neither count nor move the default period.
        ["meetings/undated.md", "About [[t01]]."],
      ]),
    ),
};

describe.each(Object.entries(SOURCES))("on %s", (_, start) => {
  test.each([1, 2, 3])("trending agrees with brute force, for seed %i", async (seed) => {
    const [notes, random] = [notesFor(seed), seeded(seed + 100)];
    const { get } = await start(notes);
    const periods = Array.from({ length: 12 }, (_, n) => {
      const since = START + random(95) * DAY;
      const until = since + (1 + random(40)) * DAY;
      return [{ since, until }, { since }, { until }, { since, until, subtype: "person" }][n % 4];
    });
    let found = 0;
    for (const period of [{}, ...periods]) {
      const given = { ...period, first: 1 + random(24) };
      const written = Object.entries(given).map(
        ([name, value]) => `${name}: ${JSON.stringify(name === "since" || name === "until" ? stamp(value) : value)}`,
      );
      const { trending } = await get(`trending(${written}) { page { name } count countBefore }`);
      expect(trending, String(written)).toEqual(bruteForce(notes, given));
      found += trending.length;
    }
    expect(found).toBeGreaterThan(20);
  });
});

test("a period that is empty is refused, before any call for the wiki", async () => {
  const { ask, upstream } = await onTiro(new TestWiki());
  for (const until of ["2025-03-01", "2025-02-01"]) {
    const result = await ask(`{ workspace { trending(since: "2025-03-01", until: "${until}") { count } } }`);
    expect(codes(result)).toEqual(["BAD_USER_INPUT at workspace.trending"]);
  }
  expect(upstream.takeRoutes()).not.toContain("pages");
});

test("nothing is rising after the latest mention, or in a wiki with no dates", async () => {
  const dated = await onFolder({ "2025-03-01.md": "[[A]]" });
  expect(await dated.get('trending(since: "2026-01-01") { count }')).toEqual({ trending: [] });
  const undated = await onFolder({ "A.md": "See [[B]].", "B.md": "See [[A]]." });
  expect(
    await undated.get('trending { count } ever: trending(since: "2000-01-01", until: "2100-01-01") { count }'),
  ).toEqual({ trending: [], ever: [] });
});

test("a date in the future does not move the default period", async () => {
  const { get } = await onFolder({ "2025-03-01.md": "[[A]]", "Plan.md": "# Plan\n## 2999-06-01 launch\n[[B]] ships." });
  expect(await get("trending { page { name } }")).toEqual({ trending: [{ page: { name: "A" } }] });
});
