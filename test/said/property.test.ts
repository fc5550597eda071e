import { expect, test } from "vitest";
import { startSynced } from "../mirror/synced.ts";
import { note, vaultOf } from "../notes/vault.ts";
import { seeded, TestWiki } from "../support/wiki.ts";

// No word is the stem of another, and each CJK word is written with a particle attached.
const WORDS = ["budget", "launch", "depot", "review", "배송", "요금제", "住所", "正規化"];
const written = (word: string) => (/[가-힣]/.test(word) ? `${word}을` : /[a-z]/.test(word) ? word : `${word}の`);
const PEOPLE = ["Ann Lee", "Bo Park"];
const PAGES = [...PEOPLE, "Topaz", "Quartz"];
const DAY_MS = 86_400_000;
const START = Date.parse("2025-11-20");

function generate(random: (below: number) => number, isFolder: boolean) {
  const some = <Item>(items: Item[], most: number) => [
    ...new Set(Array.from({ length: random(most + 1) }, () => items[random(items.length)])),
  ];
  return Array.from({ length: 25 }, (_, n) => {
    const time = isFolder && n % 8 === 7 ? null : START + random(100) * DAY_MS;
    const passages = Array.from({ length: 1 + random(6) }, (_, index) => {
      const [words, named] = [
        some(WORDS, 4),
        [...new Set([...(index === 0 ? [PAGES[random(4)]] : []), ...some(PAGES, 2)])],
      ];
      const speaker = isFolder ? some(PEOPLE, 1)[0] : undefined;
      const kind = isFolder && !speaker && random(4) === 0 ? "OPEN_TASK" : "TEXT";
      const text =
        `${speaker ? `${speaker}: ` : ""}k${n}x${index} ${[...words.map(written), ...named].join(" and ")}`.trim();
      return { text, words, named, speaker, kind, time, note: n, folder: n % 2 ? "odd" : "even" };
    });
    return { time, passages };
  });
}

async function serveFolder(notes) {
  const files = Object.fromEntries(PAGES.map((name) => [`${PEOPLE.includes(name) ? "people/" : ""}${name}.md`, ""]));
  for (const [n, { time, passages }] of notes.entries()) {
    const body = passages.map(({ text, kind }) => (kind === "OPEN_TASK" ? `- [ ] ${text}` : text)).join("\n\n");
    files[`meetings/${passages[0].folder}/Note ${n}.md`] = time
      ? `---\ndate: ${new Date(time).toISOString()}\n---\n${body}`
      : body;
  }
  const vault = await vaultOf({ ...files, "Empty.md": note("") });
  return { ask: vault.ask, folders: Object.fromEntries((await vault.folders()).map(({ title, id }) => [title, id])) };
}

async function serveTiro(notes) {
  const wiki = new TestWiki();
  for (const name of PAGES) wiki.add(name, { subtype: PEOPLE.includes(name) ? "PERSON" : undefined });
  for (const [n, { time, passages }] of notes.entries())
    wiki.note(
      n + 1,
      time,
      passages.map(({ text, named }) => [text, ...named]),
    );
  return { ask: (await startSynced(wiki)).ask, folders: {} };
}

function periodOf(time: number, unit: string) {
  const date = new Date(time);
  const day =
    unit === "WEEK" ? date.getUTCDate() - ((date.getUTCDay() + 6) % 7) : unit === "DAY" ? date.getUTCDate() : 1;
  return new Date(Date.UTC(date.getUTCFullYear(), unit === "YEAR" ? 0 : date.getUTCMonth(), day)).toISOString();
}

const QUERY = `query (
  $text: String, $about: [String!], $speaker: String, $kind: WikiPassageKind, $folderId: SafeInt, $since: DateTime, $until: DateTime,
  $orderBy: WikiPassageOrder, $after: String, $role: WikiPageRole, $subtype: String, $unit: WikiTimeUnit
) { workspace {
  passages(text: $text, about: $about, speaker: $speaker, kind: $kind, folderId: $folderId, since: $since, until: $until, orderBy: $orderBy, first: 7, after: $after) {
    nodes { text date } nextCursor totalCount
    pages(role: $role, subtype: $subtype) { page { name } count latest { date } }
    timeline(unit: $unit, first: 200) { start count noteCount }
  }
} }`;

test.each([
  ["a folder", 1],
  ["a folder", 2],
  ["Tiro", 3],
])("passages, their pages and their timeline agree with brute force on %s, seed %i", async (source, seed) => {
  const [random, isFolder] = [seeded(seed), source !== "Tiro"];
  const notes = generate(random, isFolder);
  const { ask, folders } = await (isFolder ? serveFolder(notes) : serveTiro(notes));
  const maybe = <Item>(items: Item[], odds = 3) => (random(odds) === 0 ? items[random(items.length)] : undefined);
  const pick = <Item>(items: Item[]) => items[random(items.length)];
  let found = 0;

  for (let round = 0; round < 60; round++) {
    const words = [maybe(WORDS, 2), maybe(WORDS, 5)].filter(Boolean);
    const about = [maybe(PAGES), maybe(PAGES, 6)].filter(Boolean);
    const [speaker, folder] = isFolder ? [maybe(PEOPLE, 4), maybe(["odd", "even"], 4)] : [];
    const [since, until] = [maybe([20, 50], 4), maybe([60, 80], 4)].map((days) => days && START + days * DAY_MS);
    // A folder's dates are passages too, of the kind PROPERTY.
    const kind = isFolder ? pick(["TEXT", "TEXT", "OPEN_TASK"]) : undefined;
    const variables = {
      ...{ text: words.join(" ") || undefined, about, speaker, kind, folderId: folders[folder] },
      ...{ since: since && new Date(since).toISOString(), until: until && new Date(until).toISOString() },
      ...{ orderBy: pick(["RELEVANCE", "NEWEST", "OLDEST"]), unit: pick(["DAY", "WEEK", "MONTH", "YEAR"]) },
      ...{ role: pick(isFolder ? ["ANY", "MENTIONED", "SPEAKER"] : ["ANY", "MENTIONED"]), subtype: maybe(["person"]) },
    };
    const expected = notes
      .flatMap(({ passages }) => passages)
      .filter(
        (one) =>
          words.every((word) => one.words.includes(word)) &&
          about.every((name) => [one.speaker, ...one.named].includes(name)),
      )
      .filter((one) =>
        [
          [speaker, one.speaker],
          [kind, one.kind],
          [folder, one.folder],
        ].every(([wanted, own]) => !wanted || wanted === own),
      )
      .filter(({ time }) => (!since || (time && time >= since)) && (!until || (time && time < until)));

    const nodes = [];
    let last: { nextCursor: string | null; totalCount: number; pages: unknown[]; timeline: { count: number }[] };
    do {
      const { data, errors } = await ask(QUERY, { ...variables, after: last?.nextCursor });
      expect(errors).toBeUndefined();
      last = data.workspace.passages;
      nodes.push(...last.nodes);
    } while (last.nextCursor);
    const context = JSON.stringify(variables);
    expect([nodes.map(({ text }) => text).sort(), last.totalCount], context).toEqual([
      expected.map(({ text }) => text).sort(),
      expected.length,
    ]);
    if (variables.orderBy !== "RELEVANCE" || words.length === 0) {
      const keys = nodes.map(({ date }) =>
        date ? Date.parse(date) * (variables.orderBy === "OLDEST" ? 1 : -1) : 1e15,
      );
      expect(keys, context).toEqual(keys.toSorted((a, b) => a - b));
    }

    const counts = (variables.subtype ? PEOPLE : PAGES)
      .filter((name) => !about.includes(name))
      .flatMap((name) => {
        const own = expected.filter(
          (one) =>
            (variables.role !== "SPEAKER" && one.named.includes(name)) ||
            (variables.role !== "MENTIONED" && one.speaker === name),
        );
        return own.length > 0 ? [[name, own.length, Math.max(...own.map(({ time }) => time ?? 0))]] : [];
      });
    const given = last.pages.map(({ page, count, latest }) => [page.name, count, Date.parse(latest.date) || 0]);
    expect(given.toSorted(), context).toEqual(counts.sort());
    expect(
      given.map(([, count]) => count),
      context,
    ).toEqual(counts.map(([, count]) => count).sort((a, b) => b - a));

    const dated = expected.filter(({ time }) => time);
    const days =
      dated.length > 0
        ? (Math.max(...dated.map(({ time }) => time)) - Math.min(...dated.map(({ time }) => time))) / DAY_MS + 1
        : 0;
    const starts = new Set(
      Array.from({ length: days }, (_, day) =>
        periodOf(Math.min(...dated.map(({ time }) => time)) + day * DAY_MS, variables.unit),
      ),
    );
    expect(last.timeline, context).toEqual(
      Array.from(starts, (start) => {
        const within = dated.filter(({ time }) => periodOf(time, variables.unit) === start);
        return { start, count: within.length, noteCount: new Set(within.map((one) => one.note)).size };
      }),
    );
    found += expected.length;
  }
  expect(found).toBeGreaterThan(300);
});
