import { isDeepStrictEqual } from "node:util";
import { compareText } from "../../../primitives/text.ts";
import { Turn } from "../../../primitives/turn.ts";
import { PERSON } from "../parse/kinds.ts";
import { withoutExtension } from "../parse/paths.ts";
import type { NoteFacts } from "./facts.ts";
import { connect, type StatedLinks } from "./links.ts";
import type { Page } from "./model.ts";
import { type Named, NameFinder } from "./name-finder.ts";
import { writtenPages } from "./pages.ts";
import { Resolver } from "./resolver.ts";

/**
 * The pages and links that a folder's notes give together. It follows from their facts alone, so comparing two graphs
 * shows which rows an edit changes, and an edited mirror equals one that was loaded from nothing.
 */
export interface Graph {
  /** By guid. */
  pages: Map<string, Page>;
  /** By a note's path, the page that each of its references leads to. */
  targets: Map<string, (Page | undefined)[]>;
  resolver: Resolver;
  /** The pages whose names are looked for in events. */
  named: Named[];
  /** Built on first use, and shared with an earlier graph that had the same names. */
  finder(): NameFinder;
}

export async function buildGraph(facts: Iterable<NoteFacts>, folders: string[], previous?: Graph): Promise<Graph> {
  const notes = Array.from(facts, (note) => ({ note, key: withoutExtension(note.path) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ note }) => note);
  const written = writtenPages(notes);
  const resolver = new Resolver(notes, written, folders);
  const meetings = notes.filter((note) => note.isEvent).map((event) => participantsOf(event, resolver));
  const people = new Set(meetings.flatMap((meeting) => [...meeting]));
  for (const person of people) if (!person.kind?.entitySubtype) person.kind = PERSON;
  const named = Array.from(new Set([...written.values(), ...people]), toNamed);

  const turn = new Turn();
  const targets: Graph["targets"] = new Map();
  const stated: StatedLinks[] = [];
  for (const note of notes) {
    if (turn.isOver) await turn.next();
    const pages = note.references.map((reference) => resolver.resolve(reference, note));
    targets.set(note.path, pages);
    const source = written.get(note);
    if (source) stated.push(statedLinks(source, note, pages));
  }
  connect(stated, meetings);

  const pages = new Map([...written.values(), ...resolver.unwritten.values()].map((page) => [page.guid, page]));
  const finder = previous && isDeepStrictEqual(previous.named, named) ? previous.finder : lazyFinder(named);
  return { pages, targets, resolver, named, finder };
}

function lazyFinder(named: Named[]): () => NameFinder {
  let finder: NameFinder | undefined;
  return () => {
    finder ??= new NameFinder(named);
    return finder;
  };
}

function toNamed({ guid, name, note, kind }: Page): Named {
  return { guid, name, aliases: note?.aliases ?? [], isPerson: kind?.entitySubtype === "PERSON" };
}

function participantsOf(event: NoteFacts, resolver: Resolver): Set<Page> {
  const listed = event.references.filter(({ form }) => form === "participant");
  return new Set(listed.flatMap((reference) => resolver.resolve(reference, event) ?? []));
}

function statedLinks(source: Page, { references }: NoteFacts, targets: (Page | undefined)[]): StatedLinks {
  const links: StatedLinks = { source, typed: [], untyped: [] };
  for (const [index, { linkType }] of references.entries()) {
    const target = targets[index];
    if (!target || target === source) continue;
    if (linkType === undefined) links.untyped.push(target);
    else links.typed.push([linkType, target]);
  }
  return links;
}
