// What must be written when one graph takes the place of another.
import { isDeepStrictEqual } from "node:util";
import { WORD } from "../../mirror/text/fold.ts";
import type { NoteFacts } from "./facts.ts";
import type { Graph } from "./graph.ts";
import type { Link, Page } from "./model.ts";
import { isPerson } from "./people.ts";

/** Past this many names, searching the files for them costs as much as reading them all. */
const MAX_NAMES_SOUGHT = 50;
/** What may stand between two letters of a name in a file: emphasis, an escape, or a gap in CJK text. */
const BETWEEN_LETTERS = String.raw`[*_~=\\\s]{0,4}`;

export interface GraphDifference {
  /** The guids of the pages that are new, gone, otherwise called or of another kind, or whose links differ. */
  pages: Set<string>;
  addedLinks: Link[];
  removedLinks: Link[];
}

export function graphDifference(before: Graph | undefined, after: Graph): GraphDifference {
  const difference: GraphDifference = { pages: new Set(), addedLinks: [], removedLinks: [] };
  if (before === after) return difference;
  for (const guid of new Set([...after.pages.keys(), ...(before?.pages.keys() ?? [])])) {
    const [old, page] = [before?.pages.get(guid), after.pages.get(guid)];
    if (!isAlike(old, page) || detailsOf(old) !== detailsOf(page)) difference.pages.add(guid);
    const [was, is] = [outgoing(old), outgoing(page)];
    if (was.length === is.length && was.every((link, index) => isSameLink(link, is[index]))) continue;
    for (const link of missingFrom(was, is)) difference.addedLinks.push(link);
    for (const link of missingFrom(is, was)) difference.removedLinks.push(link);
  }
  for (const { source, target } of [...difference.addedLinks, ...difference.removedLinks]) {
    difference.pages.add(source.guid).add(target.guid);
  }
  return difference;
}

/** Whether a link, label or quote in an unchanged note now leads elsewhere, or to a page with another name. */
export function leadsElsewhere({ path, labels, quoted }: NoteFacts, before: Graph, after: Graph): boolean {
  const old = before.targets.get(path) ?? [];
  return (
    (after.targets.get(path) ?? []).some(
      (page, index) => !isAlike(old[index], page) || (labels.length > 0 && isPerson(old[index]) !== isPerson(page)),
    ) ||
    labels.some((label) => !isAlike(before.speakers.get(label), after.speakers.get(label))) ||
    quoted.some((id) => before.blocks.get(id) !== after.blocks.get(id))
  );
}

/** Whether another file of its meeting now gives an unchanged note another date. */
export function isRedated({ path }: NoteFacts, before: Graph, after: Graph): boolean {
  return !isDeepStrictEqual(before.dates.get(path), after.dates.get(path));
}

/** A test of whether a file's text may hold a name that has come or gone. Undefined where none has. */
export function changedNameTest(before: Graph, after: Graph): ((text: string) => boolean) | undefined {
  if (before.finder === after.finder) return undefined;
  const [was, is] = [spellingsOf(before), spellingsOf(after)];
  const names = [...[...was].filter(([key]) => !is.has(key)), ...[...is].filter(([key]) => !was.has(key))];
  if (names.length === 0) return undefined;
  if (names.length > MAX_NAMES_SOUGHT) return () => true;
  const pattern = new RegExp(names.map(([, name]) => patternOf(name)).join("|"), "iu");
  // An entity or a dotted capital I may stand for any letter.
  return (text) => /&\w+;|&#|İ/.test(text) || pattern.test(text.normalize("NFC"));
}

/** Each name and alias, under a key that also says whose it is and how it is matched. */
function spellingsOf({ named }: Graph): Map<string, string> {
  return new Map(
    named.flatMap(({ id, name, aliases, isPerson, isTopic }) =>
      [name, ...aliases].map((text, index): [string, string] => [
        `${id} ${isPerson} ${isTopic} ${index === 0} ${text}`,
        text,
      ]),
    ),
  );
}

/** The start of the name's longest word, however it is marked up. A name with no word matches any text. */
function patternOf(name: string): string {
  const [longest = ""] = (name.replaceAll("İ", "i").match(WORD) ?? []).sort((a, b) => b.length - a.length);
  return [...longest].slice(0, 12).join(BETWEEN_LETTERS);
}

function detailsOf(page: Page | undefined): string {
  return JSON.stringify(page && [page.kind, page.isTopic, page.spellings, page.maybeSameAs.map(({ guid }) => guid)]);
}

function isAlike(a: Page | undefined, b: Page | undefined): boolean {
  return a?.guid === b?.guid && a?.name === b?.name;
}

function outgoing(page: Page | undefined): Link[] {
  return page?.links.filter(({ source }) => source === page) ?? [];
}

function isSameLink(a: Link, b: Link | undefined): boolean {
  return a.type === b?.type && a.target.guid === b.target.guid;
}

/** Those of `links` that `others`, from the same page, lack. */
function missingFrom(others: Link[], links: Link[]): Link[] {
  const keyOf = ({ target, type }: Link): string => `${target.guid} ${type}`;
  const keys = new Set(others.map(keyOf));
  return links.filter((link) => !keys.has(keyOf(link)));
}
