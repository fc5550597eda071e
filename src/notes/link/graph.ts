import { isDeepStrictEqual } from "node:util";
import { compareText } from "../../primitives/text.ts";
import { ORGANIZATION, PERSON } from "../annotate/kinds.ts";
import { personKey } from "../annotate/names.ts";
import { withoutExtension } from "../paths.ts";
import type { NoteFacts } from "./facts.ts";
import { connect, type StatedLinks } from "./links.ts";
import type { Page } from "./model.ts";
import { type Named, NameFinder } from "./name-finder.ts";
import { writtenPages } from "./pages.ts";
import { isPerson, peopleByLabel } from "./people.ts";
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
  /** Those of them that are looked for only in the notes that list them, by guid. */
  localPeople: Map<string, Page>;
  /** The person that each `labelKey` means. */
  speakers: Map<number, Page | undefined>;
  /** The text of Logseq's blocks, by id. */
  blocks: Map<string, string>;
  /** Built on first use, and shared with an earlier graph that had the same names. */
  finder(): NameFinder;
}

export function buildGraph(facts: Iterable<NoteFacts>, folders: string[], previous?: Graph): Graph {
  const notes = Array.from(facts, (note) => ({ note, key: withoutExtension(note.path) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ note }) => note);
  const written = writtenPages(notes);
  const resolver = new Resolver(notes, written, folders);
  const meetings = notes.filter((note) => note.isEvent).flatMap((event) => meetingsIn(event, resolver));
  const talks = notes.map((note) => speakersIn(note, resolver));
  const people = new Set([...meetings, ...talks].flatMap((pages) => [...pages]));
  for (const person of people) if (!person.kind?.entitySubtype) person.kind = PERSON;
  const stated = notes.flatMap((note) => employmentsIn(note, resolver));
  const named = Array.from(new Set([...written.values(), ...people]), (page) => toNamed(page, resolver));

  const targets: Graph["targets"] = new Map();
  for (const note of notes) {
    const pages = note.references.map((reference) => resolver.resolve(reference, note));
    targets.set(note.path, pages);
    const source = written.get(note);
    if (source) stated.push(statedLinks(source, note, pages));
  }
  connect(stated, meetings);

  const pages = new Map([...written.values(), ...resolver.unwritten.values()].map((page) => [page.guid, page]));
  const finder = previous && isDeepStrictEqual(previous.named, named) ? previous.finder : lazyFinder(named);
  const localGuids = new Set(named.filter(({ isLocal }) => isLocal).map(({ guid }) => guid));
  const localPeople = new Map([...people].filter(({ guid }) => localGuids.has(guid)).map((page) => [page.guid, page]));
  const speakers = peopleByLabel(notes.some(({ labels }) => labels.length > 0) ? pages.values() : []);
  const blocks = new Map(notes.flatMap((note) => note.blocks).reverse());
  return { pages, targets, resolver, named, localPeople, speakers, blocks, finder };
}

function lazyFinder(named: Named[]): () => NameFinder {
  let finder: NameFinder | undefined;
  return () => {
    finder ??= new NameFinder(named);
    return finder;
  };
}

function toNamed(page: Page, { spellings }: Resolver): Named {
  const { guid, name, note } = page;
  const person = note ? undefined : spellings.get(personKey(name));
  const aliases = note?.aliases ?? person?.all.filter((spelling) => spelling !== name) ?? [];
  return { guid, name, aliases, isPerson: isPerson(page), isLocal: person?.isLocal ?? false };
}

/** The attendees of each meeting that an event holds. */
function meetingsIn(event: NoteFacts, resolver: Resolver): Set<Page>[] {
  const meetings = new Map<number | undefined, Set<Page>>();
  for (const reference of event.references) {
    const page = reference.form === "participant" ? resolver.resolve(reference, event) : undefined;
    if (page) meetings.set(reference.meeting, (meetings.get(reference.meeting) ?? new Set<Page>()).add(page));
  }
  return [...meetings.values()];
}

function speakersIn(note: NoteFacts, resolver: Resolver): Set<Page> {
  const listed = note.references.filter(({ form }) => form === "speaker");
  return new Set(listed.flatMap((reference) => resolver.resolve(reference, note) ?? []));
}

/** The `works_at` links in a table of attendees. A page that nothing else gives a kind becomes an organization. */
function employmentsIn(note: NoteFacts, resolver: Resolver): StatedLinks[] {
  return note.references.flatMap((reference) => {
    if (reference.employee === undefined) return [];
    const source = resolver.resolve({ target: reference.employee, form: "participant", definedAs: undefined }, note);
    const target = resolver.resolve(reference, note);
    if (target && !target.kind?.entitySubtype) target.kind = ORGANIZATION;
    return source && target && !isPerson(target) ? { source, typed: [["works_at", target]], untyped: [] } : [];
  });
}

function statedLinks(source: Page, { references }: NoteFacts, targets: (Page | undefined)[]): StatedLinks {
  const links: StatedLinks = { source, typed: [], untyped: [] };
  for (const [index, { form, linkType }] of references.entries()) {
    const target = targets[index];
    if (!target || target === source || form === "speaker") continue;
    if (linkType === undefined) links.untyped.push(target);
    else links.typed.push([linkType, target]);
  }
  return links;
}
