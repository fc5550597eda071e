import fc from "fast-check";
import { expect, test } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { startWithTiro } from "../support/gateway.ts";
import { TestWiki } from "../support/wiki.ts";

const [FRESH, FIVE_MINUTES, MAX_AGE] = [10, 300, 900];
const GUIDS = ["a", "b", "c", "d"];
const guid = fc.constantFrom(...GUIDS);

const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ ask: guid, by: fc.constantFrom("guid", "name", "list") }) },
  { weight: 4, arbitrary: fc.record({ skip: fc.constantFrom(1, 6, 11, 11, 70, 250, 301, 901) }) },
  { weight: 4, arbitrary: fc.record({ change: fc.constantFrom("edit", "edit", "count", "correct"), guid }) },
  { weight: 1, arbitrary: fc.record({ change: fc.constant("delete"), guid }) },
  { weight: 1, arbitrary: fc.record({ fail: fc.constantFrom("", "pages", "mentions", "none", "none") }) },
  { weight: 1, arbitrary: fc.constant({ listAll: true }) },
);

const WITHIN = { edit: FRESH, count: FIVE_MINUTES, delete: FIVE_MINUTES, correct: MAX_AGE };
const FIELDS = "guid description mentions(first: 1) { nodes { text } }";

/** Each change writes a higher number into the newest mention, and an edit into the description too. */
async function play(steps) {
  const wiki = new TestWiki();
  for (const page of [...GUIDS, ...Array.from({ length: 21 }, (_, n) => `filler ${n}`)])
    wiki.add(page, { description: "0" });
  for (const page of GUIDS) wiki.mention(page, "0");
  const { ask, upstream } = await startWithTiro({ maxAgeSeconds: MAX_AGE }, { wiki });
  const changes: { change: string; guid: string; number: number; due: number }[] = [];
  let failing = "none";
  upstream.intercept = ({ route }, reply) => route.endsWith(failing) && Object.assign(reply, { body: "garbled" });

  for (const { ask: asked, by, skip, change, guid, fail, listAll } of steps) {
    if (skip) skipSeconds(skip);
    if (fail !== undefined) failing = fail;
    if (listAll) await ask("{ workspace { graph { nodes { description } } } }");
    if (change && wiki.pages.has(guid)) {
      const number = changes.length + 1;
      if (change === "delete") wiki.remove(guid);
      else if (change === "correct") wiki.page(guid).mentions[0].extractedText = String(number);
      else wiki.mention(guid, String(number));
      if (change === "edit") wiki.touch(guid, { description: String(number) });
      changes.push({ change, guid, number, due: Date.now() + WITHIN[change] * 1000 });
    }
    if (!asked) continue;

    const due = changes.filter((made) => made.guid === asked && made.due < Date.now());
    const selection =
      by === "list" ? `pages(first: 4) { nodes { ${FIELDS} } }` : `page(${by}: "${asked}") { ${FIELDS} }`;
    const { data, errors = [] } = await ask(`{ workspace { ${selection} } }`);
    const page = data.workspace?.page ?? data.workspace?.pages?.nodes.find((node) => node.guid === asked);
    const excuses = [
      failing !== "none" && "UPSTREAM_CONTRACT",
      changes.some((made) => made.change === "delete") && "NOT_FOUND",
    ];
    for (const { extensions } of errors) expect(excuses).toContain(extensions.code);
    if (failing === "none" && wiki.pages.has(asked)) expect(page?.mentions).toBeTruthy();

    for (const made of page ? due : []) {
      expect(made.change).not.toBe("delete");
      if (made.change === "edit" && page.description)
        expect(Number(page.description)).toBeGreaterThanOrEqual(made.number);
      if (page.mentions) expect(Number(page.mentions.nodes[0].text)).toBeGreaterThanOrEqual(made.number);
    }
  }
}

test("every answer keeps to the freshness table, through edits, deletions and failures", {
  timeout: 120_000,
}, async () => {
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 50, maxLength: 70 }), play), {
    seed: 4,
    numRuns: 25,
    endOnFailure: true,
  });
});
