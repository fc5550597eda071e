// What the soak asks, each with its true answer as read from the generated wiki itself.
import type { TestMention, TestPage, TestWiki } from "../../test/support/wiki.ts";
import { HUB, select, walk } from "../support/queries.ts";
import type { Operation, Result } from "../support/server.ts";

export interface Question {
  operation: Operation;
  /** What `workspace` should hold. */
  truth: unknown;
}

type Path = (string | number)[];

const quote = ({ guid, extractedText, createdAt }: TestMention): object => ({ guid, text: extractedText, createdAt });

function neighbours(wiki: TestWiki, { guid, links }: TestPage): TestPage[] {
  return links
    .toSorted((a, b) => (a.guid < b.guid ? -1 : 1))
    .map(({ sourcePageGuid: from, targetPageGuid: to }) => wiki.page(from === guid ? to : from));
}

export const QUESTIONS: ((wiki: TestWiki, page: TestPage) => Question)[] = [
  (wiki, page) => {
    const nodes = neighbours(wiki, page)
      .slice(0, 20)
      .map(({ guid, name, mentions }) => ({ guid, name, mentions: { nodes: mentions.slice(0, 3).map(quote) } }));
    const { guid, name, description } = page;
    return { operation: walk(guid), truth: { page: { guid, name, description, links: { nodes } } } };
  },
  (_, { guid, name, aliases, mentions, links }) => ({
    operation: select(`page(name: "${name}") { guid aliases mentionCount links { totalCount } }`),
    truth: { page: { guid, aliases, mentionCount: mentions.length, links: { totalCount: links.length } } },
  }),
  (_, { name, description }) => ({
    operation: select(`search(keyword: "${name}", first: 1) { name page { description } }`),
    truth: { search: [{ name, page: { description } }] },
  }),
  // The oldest of a hub's mentions lie behind several cursors.
  (wiki) => {
    const { mentions } = wiki.page(HUB);
    const nodes = mentions.toReversed().slice(0, 5).map(quote);
    return {
      operation: select(
        `page(guid: "${HUB}") { mentions(orderBy: OLDEST, first: 5) { totalCount nodes { guid text createdAt } } }`,
      ),
      truth: { page: { mentions: { totalCount: mentions.length, nodes } } },
    };
  },
];

/** Whether `result` is the truth, but for nulls that have an error at or below them. */
export function isTrue({ data, errors = [] }: Result, { truth }: Question): boolean {
  const agrees = (given: unknown, expected: unknown, at: Path): boolean => {
    if (given === expected) return true;
    if (given == null) return errors.some(({ path = [] }) => at.every((step, index) => path[index] === step));
    if (typeof given !== "object" || typeof expected !== "object" || expected === null) return false;
    return (
      Object.keys(given).length === Object.keys(expected).length &&
      Object.entries(expected).every(([key, value]) =>
        agrees(Reflect.get(given, key), value, [...at, Array.isArray(expected) ? Number(key) : key]),
      )
    );
  };
  return agrees(data, { workspace: truth }, []);
}
