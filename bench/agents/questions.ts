// Each question, answered in the fewest calls that the five basic tools allow, and with the tool made for it.
import type { Agent, List } from "./agent.ts";

/** Both ways boil what they read down to the same answer, which shows that neither stopped short. */
export interface Question {
  tool: string;
  withBasicTools(agent: Agent): Promise<unknown>;
  withOneTool(agent: Agent): Promise<unknown>;
}

interface Page {
  pageGuid: string;
  name: string;
  mentionCount: number;
}

interface Graph {
  nodes: Page[];
  edges: { sourcePageGuid: string; targetPageGuid: string }[];
}

interface Quote {
  extractedText: string;
  createdAt: string;
  note: { noteId: string };
}

type Citations = List<{ text: string }>;

const NEIGHBOURS = 8;
const MAX_HOPS = 4;

async function guidOf(agent: Agent, name: string): Promise<string> {
  const { results } = await agent.call<{ results: Page[] }>("search_wiki", { keyword: name });
  const hit = results.find((result) => result.name === name);
  if (!hit) throw new Error(`The search did not find ${name}`);
  return hit.pageGuid;
}

function around(agent: Agent, pageGuid: string, radius: number): Promise<Graph> {
  return agent.call("get_wiki_graph", { mode: "around", pageGuid, radius, limit: 200 });
}

/** This upstream lists mentions newest first, so the first reply is enough. */
async function latestQuotes(agent: Agent, pageGuid: string): Promise<Quote[]> {
  return (await agent.call<List<Quote>>("list_wiki_mentions", { pageGuid })).content;
}

/** The answer is the page's latest quotes, and how often each of its chief neighbours is mentioned. */
export function brief(name: string): Question {
  const tool = "brief_wiki_page";
  return {
    tool,
    async withBasicTools(agent) {
      const pageGuid = await guidOf(agent, name);
      const { mentions } = await agent.call<{ mentions: List<Quote> }>("get_wiki_page", { pageGuid });
      const { nodes } = await around(agent, pageGuid, 1);
      const chief = nodes
        .slice(1)
        .sort((a, b) => b.mentionCount - a.mentionCount)
        .slice(0, NEIGHBOURS);
      for (const page of chief) await latestQuotes(agent, page.pageGuid);
      return [mentions.content.map((quote) => quote.extractedText), chief.map((page) => page.mentionCount)];
    },
    async withOneTool(agent) {
      const { mentions, links } = await agent.call<{ mentions: Citations; links: List<{ page: Page }> }>(tool, {
        name,
      });
      return [mentions.content.map(({ text }) => text), links.content.map(({ page }) => page.mentionCount)];
    },
  };
}

/** The answer is the number of links in a shortest chain. */
export function connection(from: string, to: string): Question {
  const tool = "find_wiki_path";
  return {
    tool,
    async withBasicTools(agent) {
      const ends = [await guidOf(agent, from), await guidOf(agent, to)] as const;
      const edges: Graph["edges"] = [];
      for (const end of ends) {
        edges.push(...(await around(agent, end, MAX_HOPS / 2)).edges);
        const hops = countHops(edges, ...ends);
        if (hops) return hops;
      }
      return 0;
    },
    withOneTool: async (agent) => (await agent.call<{ links: unknown[] }>(tool, { from, to })).links.length,
  };
}

function countHops(edges: Graph["edges"], from: string, to: string): number | undefined {
  const reached = new Set([from]);
  for (let hops = 1; hops <= MAX_HOPS; hops++) {
    const touching = edges.filter((edge) => reached.has(edge.sourcePageGuid) || reached.has(edge.targetPageGuid));
    for (const edge of touching) reached.add(edge.sourcePageGuid).add(edge.targetPageGuid);
    if (reached.has(to)) return hops;
  }
  return undefined;
}

/** The answer is the set of notes. */
export function together(first: string, second: string): Question {
  const tool = "list_shared_notes";
  const noteIds = (items: Pick<Quote, "note">[]): string[] => items.map(({ note }) => note.noteId);
  const notesOf = async (agent: Agent, name: string): Promise<string[]> =>
    noteIds(await agent.all("list_wiki_mentions", { pageGuid: await guidOf(agent, name) }));
  return {
    tool,
    async withBasicTools(agent) {
      const [some, others] = [await notesOf(agent, first), await notesOf(agent, second)];
      return new Set(some.filter((id) => others.includes(id)));
    },
    withOneTool: async (agent) => new Set(noteIds(await agent.all(tool, { names: [first, second] }))),
  };
}

/** The answer is the set of new quotes. */
export function changes(since: string): Question {
  const tool = "list_wiki_changes";
  return {
    tool,
    async withBasicTools(agent) {
      const { nodes } = await agent.call<Graph>("get_wiki_graph", { mode: "seed", since, limit: 200 });
      const quotes: Quote[] = [];
      for (const { pageGuid } of nodes) quotes.push(...(await latestQuotes(agent, pageGuid)));
      return new Set(quotes.filter(({ createdAt }) => createdAt >= since).map((quote) => quote.extractedText));
    },
    async withOneTool(agent) {
      const pages = await agent.all<{ mentions: Citations }>(tool, { since });
      return new Set(pages.flatMap(({ mentions }) => mentions.content.map(({ text }) => text)));
    },
  };
}
