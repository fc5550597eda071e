import { isDeepStrictEqual } from "node:util";
import { compareText } from "../../primitives/text.ts";
import { ORGANIZATION, PERSON } from "../annotate/kinds.ts";
import { withoutExtension } from "../paths.ts";
import type { NoteFacts } from "./facts.ts";
import { labelKey } from "./label-key.ts";
import { connect, type StatedLinks } from "./links.ts";
import { type MeetingDate, meetingDatesOf } from "./meeting-dates.ts";
import type { Page } from "./model.ts";
import { type Named, NameFinder } from "./name-finder.ts";
import { namedAmong } from "./named.ts";
import { findNamesakes } from "./namesakes.ts";
import { writtenPages } from "./pages.ts";
import { isPerson, isPersonFact, peopleByLabel } from "./people.ts";
import { Resolver } from "./resolver.ts";
import type { LinkedTopic } from "./topic-links.ts";
import { linkTopics } from "./topic-links.ts";
import { addTopics } from "./topic-pages.ts";
import { findTopics, mergeByMeeting } from "./topics.ts";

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
  /** The person that each `labelKey` means. */
  speakers: Map<number, Page | undefined>;
  /** The person whom a label that is on no list means in the note at `path`. */
  speakerOf(label: string, path: string): Page | undefined;
  topics: LinkedTopic[];
  /** Whether notes that link as this graph's did also give its topics. */
  hasTopicsOf(notes: Iterable<NoteFacts>): boolean;
  /** The text of Logseq's blocks, by id. */
  blocks: Map<string, string>;
  /** By the path of each undated file of a dated meeting. */
  dates: Map<string, MeetingDate>;
  /** Built on first use, and shared with an earlier graph that had the same names. */
  finder(): NameFinder;
}

export function buildGraph(facts: Iterable<NoteFacts>, folders: string[], previous?: Graph): Graph {
  const notes = inOrder(facts);
  const written = writtenPages(notes);
  const resolver = new Resolver(notes, written, folders);
  const people = new Set(notes.flatMap((note) => peopleIn(note, resolver)));
  for (const person of people) if (!person.kind?.entitySubtype) person.kind = PERSON;
  const stated = notes.flatMap((note) => employmentsIn(note, resolver));

  const targets: Graph["targets"] = new Map();
  for (const note of notes) {
    const pages = note.references.map((reference) => resolver.resolve(reference, note));
    targets.set(note.path, pages);
    const source = written.get(note);
    if (source) stated.push(statedLinks(source, note, pages));
  }
  const pages = new Map([...written.values(), ...resolver.unwritten.values()].map((page) => [page.guid, page]));
  const speakers = peopleByLabel(notes.some(({ labels }) => labels.length > 0) ? pages.values() : []);
  const speakerOf = speakerFinder(speakers, resolver);
  const meetings = notes.filter(({ isMinutes }) => isMinutes).flatMap((note) => meetingsIn(note, resolver, speakerOf));
  if (notes.some(({ isWhole }) => isWhole)) findNamesakes([...pages.values()].filter(isPerson));

  function topicsOf(notes: NoteFacts[]): LinkedTopic[] {
    const held = mergeByMeeting(notes.flatMap(({ path, agendas }) => agendas.map((agenda) => ({ ...agenda, path }))));
    return linkTopics(findTopics(held), held, (label, path) => speakerOf(label, path)?.guid);
  }
  const topics = topicsOf(notes);
  const hasTopicsOf = (others: Iterable<NoteFacts>): boolean => isDeepStrictEqual(topicsOf(inOrder(others)), topics);
  connect([...stated, ...addTopics(topics, pages, resolver)], meetings);

  const named = namedAmong([...pages.values()].filter((page) => page.note || page.isTopic || people.has(page)));
  const finder = previous && isDeepStrictEqual(previous.named, named) ? previous.finder : lazyFinder(named);
  const blocks = new Map(notes.flatMap((note) => note.blocks).reverse());
  const dates = meetingDatesOf(notes);
  return { pages, targets, resolver, named, speakers, speakerOf, topics, hasTopicsOf, blocks, dates, finder };
}

function inOrder(facts: Iterable<NoteFacts>): NoteFacts[] {
  return Array.from(facts, (note) => ({ note, key: withoutExtension(note.path) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ note }) => note);
}

/** A page's own name or alias comes before what is only inferred. */
function speakerFinder(speakers: Graph["speakers"], resolver: Resolver): Graph["speakerOf"] {
  const called = new Map<string, Page | undefined>();
  return (target, path) => {
    if (!called.has(target)) called.set(target, speakers.get(labelKey(target)));
    const own = called.get(target);
    const page = own?.note ? own : (resolver.resolve({ target, form: "label", definedAs: undefined }, { path }) ?? own);
    return isPerson(page) ? page : undefined;
  };
}

function lazyFinder(named: Named[]): () => NameFinder {
  let finder: NameFinder | undefined;
  return () => {
    finder ??= new NameFinder(named);
    return finder;
  };
}

/** Those who attended or spoke. A mere label makes no written page a person. */
function peopleIn(note: NoteFacts, resolver: Resolver): Page[] {
  return note.references.filter(isPersonFact).flatMap((reference) => {
    const page = resolver.resolve(reference, note);
    return page && !(page.note && reference.form === "label") ? page : [];
  });
}

/** Who took part in each meeting that a note holds. */
function meetingsIn(note: NoteFacts, resolver: Resolver, speakerOf: Graph["speakerOf"]): Set<Page>[] {
  const meetings = new Map<number | undefined, Set<Page>>();
  for (const reference of note.references.filter(isPersonFact)) {
    const { form, evidence, target, meeting } = reference;
    const page = form === "label" ? evidence && speakerOf(target, note.path) : resolver.resolve(reference, note);
    if (page) meetings.set(meeting, (meetings.get(meeting) ?? new Set<Page>()).add(page));
  }
  return [...meetings.values()];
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
    if (!target || target === source || form === "speaker" || form === "label") continue;
    if (linkType === undefined) links.untyped.push(target);
    else links.typed.push([linkType, target]);
  }
  return links;
}
