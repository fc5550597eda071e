// What the rules inferred of a folder, for `doctor --notes`.

import type { Mirror } from "../../mirror/mirror.ts";
import { isIdentifier } from "../../notes/annotate/phrases.ts";
import type { Graph } from "../../notes/link/graph.ts";
import type { Page } from "../../notes/link/model.ts";
import { aliasesOf } from "../../notes/link/named.ts";
import type { Note, Paragraph } from "../../notes/note.ts";

export interface Inferences {
  /** The most mentioned first. */
  topics: { name: string; aliases: string[]; mentions: number; rule: string }[];
  people: { name: string; aliases: string[]; rules: string[] }[];
  /** Each pair once, with the fuller name first. */
  namesakes: { name: string; path: string | undefined; aliases: string[]; other: string }[];
}

/** How often a rule applied, and one place where it did. */
export interface RuleUse {
  count: number;
  path: string;
  line: number;
}

export function inferencesOf({ pages }: Graph, { mentions }: Mirror): Inferences {
  const all = [...pages.values()];
  const comesFirst = (a: Page, b: Page): boolean =>
    !!a.note || (!b.note && (a.name.length - b.name.length || a.guid.localeCompare(b.guid)) > 0);
  return {
    topics: all
      .filter(({ isTopic }) => isTopic)
      .map((page) => ({
        name: page.name,
        aliases: aliasesOf(page),
        mentions: mentions.tally(page.guid).count,
        rule: isIdentifier(page.name) ? "identifier" : "agenda",
      }))
      .sort((a, b) => b.mentions - a.mentions),
    people: all
      .filter(({ identity }) => identity?.rules.size)
      .map((page) => ({ name: page.name, aliases: aliasesOf(page), rules: [...(page.identity?.rules ?? [])] })),
    namesakes: all.flatMap((page) =>
      page.maybeSameAs
        .filter((other) => comesFirst(page, other))
        .map((other) => ({
          name: page.name,
          path: page.note?.path,
          aliases: page.note?.aliases ?? [],
          other: other.name,
        })),
    ),
  };
}

/** Adds the rules that gave the note's meetings, and those of its decisions and tasks that `isKept` holds for. */
export function countRules(note: Note, isKept: (paragraph: Paragraph) => boolean, uses: Map<string, RuleUse>): void {
  const count = (rule: string, line = 0): void => {
    const use = uses.get(rule) ?? { count: 0, path: note.path, line };
    uses.set(rule, { ...use, count: use.count + 1 });
  };
  for (const { section } of note.meetings)
    if (section) count("meetings, by a dated section", note.paragraphs[section.first]?.line);
  for (const paragraph of note.paragraphs.filter(isKept)) {
    const { kind, rule, isInferred } = paragraph.outcome ?? {};
    count(
      `${kind === "DECISION" ? "decisions" : "tasks"}, by ${isInferred ? "their wording (inferred)" : `a ${rule}`}`,
      paragraph.line,
    );
  }
}
