import fc from "fast-check";
import { expect, test } from "vitest";
import { isWikiError } from "../../src/errors.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { TestWiki } from "../support/wiki.ts";
import { gatewayOn, unlimitedUpstream } from "./synced.ts";

const [FRESH, FIVE_MINUTES, MAX_AGE] = [10, 300, 900];
const GUIDS = ["a", "b", "c", "d", "e"];
const guid = fc.constantFrom(...GUIDS);

const step = fc.oneof(
  { weight: 7, arbitrary: fc.record({ ask: guid, way: fc.constantFrom("page", "page", "list", "whole") }) },
  { weight: 4, arbitrary: fc.record({ skip: fc.constantFrom(1, 11, 11, 11, 70, 301, 901) }) },
  {
    weight: 6,
    arbitrary: fc.record({
      change: fc.constantFrom("mention", "mention", "link", "unlink", "quiet", "correct", "delete"),
      guid,
      other: guid,
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({ fail: fc.constantFrom("pages", "mentions", "pages/a", "none", "none", "none") }),
  },
  { weight: 1, arbitrary: fc.record({ restart: fc.constantFrom("clean", "kill") }) },
);

/** How soon each kind of change must show. A whole-wiki field makes no promise for one that changes no row. */
const WITHIN = {
  mention: FRESH,
  link: FRESH,
  unlink: FRESH,
  quiet: FIVE_MINUTES,
  delete: FIVE_MINUTES,
  correct: MAX_AGE,
};
const FIELDS =
  "guid links(first: 50) { edges { link { guid } } } mentions(first: 50, orderBy: OLDEST) { nodes { text } }";
const SELECTIONS = {
  page: (asked) => `page(guid: "${asked}") { ${FIELDS} }`,
  list: () => `pages(orderBy: MOST_MENTIONED) { nodes { ${FIELDS} } }`,
  whole: (asked) => `passages(about: ["${asked}"], first: 50) { nodes { text } }`,
};

function change(wiki: TestWiki, kind: string, guid: string, other: string, text: string) {
  const page = wiki.page(guid);
  const [link] = page.links;
  if (kind === "delete") wiki.remove(guid);
  else if (kind === "correct" && page.mentions[0]) page.mentions[0].extractedText = text;
  else if (kind === "link" && wiki.pages.has(other)) {
    wiki.link(guid, other);
    for (const end of [guid, other]) wiki.touch(end);
  } else if (kind === "unlink" && link) {
    for (const end of [link.sourcePageGuid, link.targetPageGuid])
      wiki.touch(end, { links: wiki.page(end).links.filter((own) => own !== link) });
  } else if (kind === "mention" || kind === "quiet") wiki.mention(guid, text, text.length);
  if (kind === "mention") wiki.touch(guid);
}

/** Every link and text that an answer shows must have been true, and every one that it lacks untrue, within the bounds. */
async function play(steps) {
  const wiki = Object.assign(new TestWiki(), { mentionsInPage: 2 });
  for (const page of GUIDS) wiki.add(page);
  const upstream = await unlimitedUpstream(wiki);
  const options = { dataDir: tempFolder({}), maxAgeSeconds: MAX_AGE };
  let gateway = await gatewayOn(upstream, options);
  let failing = "none";
  upstream.intercept = ({ route }, reply) => route.endsWith(failing) && Object.assign(reply, { body: "garbled" });
  const factsOf = (guid) => {
    const page = wiki.pages.get(guid);
    return page
      ? [guid, ...page.links.map((link) => link.guid), ...page.mentions.map((mention) => mention.extractedText)]
      : [];
  };
  /** By page, the facts that have lately come or gone, each with the time by which that must show. */
  const unsettled: { guid: string; fact: string; due: number; kind: string }[] = [];

  for (const [index, { ask, way, skip, change: kind, guid, other, fail, restart }] of steps.entries()) {
    if (skip) skipSeconds(skip);
    if (fail) failing = fail;
    if (restart) {
      // A gateway that is never closed leaves its file as a kill does, and shares it as another process would.
      if (restart === "clean") await gateway.close();
      gateway = await gatewayOn(upstream, options);
    }
    if (kind && wiki.pages.has(guid)) {
      const before = GUIDS.map(factsOf);
      change(wiki, kind, guid, other, `text ${index}`);
      for (const [n, guid] of GUIDS.entries()) {
        const moved = [...before[n], ...factsOf(guid)].filter(
          (fact) => before[n].includes(fact) !== factsOf(guid).includes(fact),
        );
        for (const fact of moved) unsettled.push({ guid, fact, kind, due: Date.now() + WITHIN[kind] * 1000 });
      }
    }
    // With a route failing, a whole-wiki field would only wait out its three seconds.
    if (!ask || (way === "whole" && failing !== "none")) continue;

    const isLate = ({ due, kind }) => due >= Date.now() || (way === "whole" && kind === "correct");
    const excused = new Set(unsettled.filter((made) => made.guid === ask && isLate(made)).map(({ fact }) => fact));
    const { data, errors = [] } = await gateway.ask(`{ workspace { ${SELECTIONS[way](ask)} } }`);
    expect(errors.filter((error) => !isWikiError(error))).toEqual([]);
    const { page = data.workspace?.pages?.nodes.find((node) => node.guid === ask), passages } = data.workspace ?? {};
    if (errors.length > 0) {
      const isExplained = failing !== "none" || way === "whole" || wiki.pages.size < GUIDS.length;
      expect(isExplained, JSON.stringify(errors)).toBe(true);
      continue;
    }
    const shown =
      passages?.nodes.map(({ text }) => text) ??
      (page
        ? [ask, ...page.links.edges.map(({ link }) => link.guid), ...page.mentions.nodes.map(({ text }) => text)]
        : []);
    const truth = factsOf(ask).filter((fact) => !passages || fact.startsWith("text"));
    const settled = (facts: string[]) => facts.filter((fact) => !excused.has(fact)).sort();
    expect(settled(shown), `step ${index}`).toEqual(settled(truth));
  }
}

test("every answer matches the upstream within the bounds, through changes, faults, pauses and restarts", {
  timeout: 180_000,
}, async () => {
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 80 }), play), {
    seed: 7,
    numRuns: 12,
    endOnFailure: true,
  });
});
