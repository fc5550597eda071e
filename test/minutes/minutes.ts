// Reads small, fictional folders of minutes back through GraphQL.
import { expect } from "vitest";
import { vaultOf } from "../notes/vault.ts";

/** A note from its paragraphs. */
export const text = (...paragraphs: string[]) => paragraphs.join("\n\n");

/** One meeting a day from 2026-03-01 on, each with one of these texts. */
export function series(texts: string[], name = "Sync") {
  return Object.fromEntries(texts.map((body, n) => [`2026-03-${String(n + 1).padStart(2, "0")} ${name}.md`, body]));
}

export async function minutesOf(files, options = {}) {
  const vault = await vaultOf(files, { timeZone: "UTC", ...options });
  const nodes = async (field: string, filter: string, selection: string) =>
    (await vault.get(`list: ${field}(first: 200, ${filter}) { nodes { ${selection} } }`)).list.nodes;
  /** By name, each page's aliases. */
  const named = async (filter: string) =>
    Object.fromEntries((await nodes("pages", filter, "name aliases")).map(({ name, aliases }) => [name, aliases]));
  return {
    ...vault,
    nodes,
    topics: () => named('extractionStatus: "INFERRED"'),
    people: () => named('subtype: "PERSON"'),
    texts: async (filter = "") => (await nodes("passages", filter, "text")).map(({ text }) => text),
    days: async (filter = "") => (await nodes("meetings", filter, "day")).map(({ day }) => day),
  };
}

/** Each case is a meeting of its own. `describe` puts its decisions and tasks as the case's second part has them. */
export async function expectOutcomes(cases: [string, unknown][], describe, opening = "") {
  const path = (n: number) => `meetings/Case ${n}.md`;
  const { nodes } = await minutesOf(Object.fromEntries(cases.map(([body], n) => [path(n), text(opening, body)])));
  const found = [];
  for (const kind of ["DECISION", "OPEN_TASK", "DONE_TASK"])
    found.push(...(await nodes("passages", `kind: ${kind}`, "text kind isInferred owners note { path }")));
  for (const [n, [body, expected]] of cases.entries())
    expect.soft(describe(found.filter(({ note }) => note.path === path(n))), body).toEqual(expected);
}
