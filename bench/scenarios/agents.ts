import { deepStrictEqual } from "node:assert/strict";
import type { Upstream } from "../../test/support/upstream.ts";
import { seeded, stamp, type TestWiki } from "../../test/support/wiki.ts";
import { Agent, connect } from "../agents/agent.ts";
import { brief, changes, connection, type Question, together } from "../agents/questions.ts";
import { loadListing } from "../support/listing.ts";
import { keyFor, NO_BUDGET, startGateway } from "../support/programs.ts";
import { BUSY_PAGES, HUB, select } from "../support/queries.ts";
import { count, median, type Options, type Report, type Row } from "../support/report.ts";
import { PAGES, startTiro } from "../support/upstream.ts";

const CHANGED_PAGES = 12;
const BRIEF_CHARACTERS = 20_000;
const MOST_PATH_CALLS = 12;

export async function agents({ isQuick }: Options): Promise<Report> {
  const upstream = await startTiro({ limit: Infinity });
  const questions = prepareQuestions(upstream.wiki);
  const client = await connect(keyFor(upstream));
  const cost = ({ calls, characters }: Agent): string =>
    `${calls} ${calls === 1 ? "call" : "calls"}, ${count(characters)} characters`;

  const rows: Row[] = [];
  for (const [what, question] of questions) {
    const [basic, direct] = [new Agent(client), new Agent(client)];
    deepStrictEqual(await question.withBasicTools(basic), await question.withOneTool(direct));
    rows.push({
      what,
      measured: `Basic tools: ${cost(basic)}. \`${question.tool}\`: ${cost(direct)}`,
      target: "One call",
      isMet: direct.calls === 1,
    });
  }
  const hub = new Agent(client);
  await brief(upstream.wiki.page(HUB).name).withOneTool(hub);

  return {
    setting:
      "Tool calls and the characters of their results, through an MCP client, with no rate limit. " +
      "Both ways reach the same answer, and the basic tools are used with no wasted call.",
    rows: [
      ...rows,
      {
        what: "The brief of the largest hub",
        measured: `${count(hub.characters)} characters`,
        target: `Under ${count(BRIEF_CHARACTERS)}`,
        isMet: hub.characters < BRIEF_CHARACTERS,
      },
      await pathCalls(upstream, isQuick ? 11 : 41),
    ],
  };
}

/** Also gives the wiki some news to ask about. */
function prepareQuestions(wiki: TestWiki): [what: string, question: Question][] {
  const since = stamp(Date.now());
  for (let n = 1; n <= CHANGED_PAGES; n++) {
    const { guid, name } = wiki.touch(`p${n * 100}`);
    wiki.mention(guid, `${name} came up today, and the team agreed on who takes the next step.`);
  }
  const [page, other] = BUSY_PAGES.map((guid) => wiki.page(guid));
  const notes = new Set(page.mentions.map(({ noteId }) => noteId));
  const companion = [...wiki.pages.values()].findLast(({ mentions }) =>
    mentions.some(({ noteId }) => notes.has(noteId)),
  );
  return [
    ["Brief me on X", brief(page.name)],
    ["How are X and Y connected?", connection(page.name, other.name)],
    ["Where did X and Y come up together?", together(page.name, (companion ?? other).name)],
    ["The same, where Y is a hub", together(page.name, wiki.page(HUB).name)],
    [`What changed? (${CHANGED_PAGES} pages)`, changes(since)],
  ];
}

async function pathCalls(upstream: Upstream, pairs: number): Promise<Row> {
  const gateway = startGateway(keyFor(upstream), NO_BUDGET);
  await loadListing(gateway, upstream);
  const random = seeded(1);
  const anyName = (): string => upstream.wiki.page(`p${random(PAGES)}`).name;
  const spent: number[] = [];
  while (spent.length < pairs) {
    const before = upstream.calls.length;
    await gateway.data(select(`path(from: "${anyName()}", to: "${anyName()}") { pages { name } isExhaustive }`));
    spent.push(upstream.calls.length - before);
  }
  return {
    what: `Upstream calls for \`path\`: ${pairs} random pairs on one gateway, with the pages listed`,
    measured: `A median of ${median(spent)}; the most, ${Math.max(...spent)}`,
    target: `A median of at most ${MOST_PATH_CALLS}`,
    isMet: median(spent) <= MOST_PATH_CALLS,
  };
}
