import * as z from "zod";
import type { Call } from "../../test/support/upstream.ts";
import { generateWiki, type TestWiki } from "../../test/support/wiki.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { clockSetBack, keyFor, NO_BUDGET, startGateway } from "../support/programs.ts";
import { select } from "../support/queries.ts";
import { atMost, count, type Options, type Report, type Row, seconds } from "../support/report.ts";
import { untilSynced } from "../support/sync.ts";
import { LATENCY_MS, PAGES, startTiro } from "../support/upstream.ts";

const MOST_CALLS = 60;
const HITS = 20;
const PAGES_PER_NOTE = 4;
const WEEK_MS = 7 * 86_400_000;
const SEARCH = select(`passages(text: "zeppelin", first: ${HITS}) { nodes { text } }`);

const replyShape = z.object({
  data: z.object({ workspace: z.object({ passages: z.object({ nodes: z.array(z.object({ text: z.string() })) }) }) }),
  extensions: z.object({ cost: z.object({ upstreamCalls: z.number() }) }),
});

/** Listings are background work, so a result's own count leaves them out. */
const isListing = ({ route, query }: Call): boolean => route === "notes" || (route === "pages" && !query.has("since"));
const hitText = (n: number, verb: string): string => `Zeppelin ${n} ${verb}.`;

export async function aged({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 200 : PAGES;
  return {
    setting:
      `A gateway starts on a mirror of ${count(pages)} pages and ${count(pages / PAGES_PER_NOTE)} notes that was read a ` +
      `week before, and is asked for a word with ${HITS} hits. Each hit is in a note of its own and names two pages. ` +
      "Every other one has been corrected since, with no change to a row.",
    rows: [...(await searchAged(pages, "--whole-notes")), ...(await searchAged(pages, "--no-whole-notes"))],
  };
}

async function searchAged(pages: number, flag: string): Promise<Row[]> {
  const upstream = await startTiro({ wiki: wikiWithHits(pages), latencyMs: 0, limit: 1e6 });
  const flags = [flag, "--data", temporaryFolder()];
  const env = { ...keyFor(upstream), ...clockSetBack(WEEK_MS) };
  const earlier = startGateway(env, [...flags, "--sync", "start", ...NO_BUDGET]);
  await untilSynced(earlier);
  await earlier.stop();

  const expected = Array.from({ length: HITS }, (_, n) => hitText(n, n % 2 ? "left" : "landed"));
  for (let n = 1; n < HITS; n += 2) upstream.wiki.correct(hitText(n, "landed"), expected[n]);
  upstream.latencyMs = LATENCY_MS;
  upstream.takeRoutes();
  const gateway = startGateway(keyFor(upstream), flags);
  await gateway.url;
  const start = performance.now();
  const reply = await gateway.ask(SEARCH);
  const [ms, calls] = [performance.now() - start, [...upstream.calls]];
  await gateway.stop();
  if (reply.errors) throw new Error(`The search failed: ${JSON.stringify(reply.errors[0])}`);

  const { data, extensions } = replyShape.parse(reply);
  const [own, listings] = [extensions.cost.upstreamCalls, calls.filter(isListing).length];
  const texts = data.workspace.passages.nodes.map(({ text }) => text);
  return [
    {
      what: `With \`${flag}\`: the search's own calls and the listings`,
      measured: `${own + listings}, of which ${listings} listings, in ${seconds(ms)}; ${calls.length} with background work`,
      target: `At most ${MOST_CALLS}`,
      isMet: own + listings <= MOST_CALLS,
    },
    atMost("Hits that are missing or have their old text", expected.filter((text) => !texts.includes(text)).length, 0),
  ];
}

function wikiWithHits(pages: number): TestWiki {
  const wiki = generateWiki(pages);
  for (let n = 0; n < pages / PAGES_PER_NOTE; n++) {
    const text = n < HITS ? hitText(n, "landed") : `Meeting ${n} went as planned.`;
    const named = [0, 1].map((offset) => `p${n * PAGES_PER_NOTE + offset}`);
    // The generated mentions have the note ids up to `pages`.
    wiki.note(pages + 1 + n, Date.now() - 2 * WEEK_MS, [[text, ...named], ["Nothing else came up."]]);
  }
  return wiki;
}
