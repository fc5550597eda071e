import { compareText } from "../../../primitives/text.ts";
import { Turn } from "../../../primitives/turn.ts";
import { numberOf } from "../ids.ts";
import { PERSON } from "../parse/kinds.ts";
import type { Note, Paragraph } from "../parse/note.ts";
import { parentOf } from "../parse/paths.ts";
import { hasChanged } from "./edits.ts";
import { connect, type StatedLinks } from "./links.ts";
import type { Folder, Mention, Page, Wiki } from "./model.ts";
import type { Named } from "./name-finder.ts";
import { Namings } from "./namings.ts";
import { writtenPages } from "./pages.ts";
import { Resolver } from "./resolver.ts";

/** Joins notes into a wiki. Pages that differ from those of `previous` are marked as updated now. */
export async function buildWiki(notes: Note[], folders: string[], previous?: Wiki): Promise<Wiki> {
  const turn = new Turn();
  const written = writtenPages(notes);
  const resolver = new Resolver(notes, written, folders);
  const meetings = notes.filter((note) => note.isEvent).map((event) => participantsOf(event, resolver));
  const people = meetings.flatMap((meeting) => [...meeting]);
  for (const person of people) if (!person.kind?.entitySubtype) person.kind = PERSON;
  const findable = new Map([...written.values(), ...people].map((page) => [page.guid, page]));
  const named = [...findable.values()].map(toNamed);
  const namings = previous?.namings.isFor(named) ? previous.namings : new Namings(named);

  const stated: StatedLinks[] = [];
  for (const note of notes) {
    if (turn.isOver) await turn.next();
    const source = written.get(note);
    const links: StatedLinks | undefined = source && { source, typed: [], untyped: [] };
    if (links) stated.push(links);
    const found = note.isEvent ? namings.in(note) : undefined;
    for (const paragraph of note.paragraphs) {
      const linked = linkedPages(paragraph, note, resolver);
      for (const [target, at] of linked) {
        if (target === source) continue;
        mention(target, note, "EXPLICIT", paragraph.text, at);
        if (paragraph.linkType === undefined) links?.untyped.push(target);
        else links?.typed.push([paragraph.linkType, target]);
      }
      for (const { guid, at } of found?.get(paragraph) ?? []) {
        const page = findable.get(guid);
        if (page && !linked.has(page)) mention(page, note, "IMPLICIT", paragraph.text, at);
      }
    }
  }
  connect(stated, meetings);

  const pages = byName([...written.values(), ...resolver.unwritten.values()]);
  const edited: Page[] = [];
  for (const page of pages) {
    if (turn.isOver) await turn.next();
    page.mentions.sort((a, b) => b.note.date - a.note.date);
    const before = previous?.pagesByGuid.get(page.guid);
    if (before && !hasChanged(before, page)) page.editedAt = before.editedAt;
    else if (previous) edited.push(page);
  }
  // Taken after the last pause, so that a query answered from the previous wiki is never later than the edit.
  const now = Date.now();
  for (const page of edited) page.editedAt = now;
  for (const page of pages) setTimes(page);
  const links = pages.reduce((ends, page) => ends + page.links.length, 0) / 2;
  const mentions = pages.reduce((total, page) => total + page.mentions.length, 0);
  return {
    pages,
    pagesByGuid: new Map(pages.map((page) => [page.guid, page])),
    folders: numberFolders(folders),
    namings,
    counts: { notes: notes.length, pages: pages.length, links, mentions },
  };
}

function toNamed({ guid, name, note, kind }: Page): Named {
  return { guid, name, aliases: note?.aliases ?? [], isPerson: kind === PERSON };
}

function participantsOf(event: Note, resolver: Resolver): Set<Page> {
  const listed = event.paragraphs.flatMap(({ references }) => references.filter(({ form }) => form === "participant"));
  return new Set(listed.flatMap((reference) => resolver.resolve(reference, event) ?? []));
}

/** The pages that a paragraph links to, each with the offset of its first link. */
function linkedPages({ references }: Paragraph, note: Note, resolver: Resolver): Map<Page, number> {
  const linked = new Map<Page, number>();
  for (const reference of references) {
    const page = resolver.resolve(reference, note);
    if (page && !linked.has(page)) linked.set(page, reference.at);
  }
  return linked;
}

function mention(page: Page, note: Note, kind: Mention["kind"], text: string, at: number): void {
  const last = page.mentions.at(-1);
  page.mentions.push({ note, kind, text, at, ordinal: last?.note === note ? last.ordinal + 1 : 0 });
}

function setTimes(page: Page): void {
  const { note, mentions, editedAt } = page;
  page.createdAt = note?.date ?? mentions.at(-1)?.note.date ?? 0;
  const times = [note?.updated, mentions[0]?.note.date, editedAt].filter((time) => time !== undefined);
  page.updatedAt = Math.max(page.createdAt, ...times);
}

function byName(pages: Page[]): Page[] {
  return pages
    .map((page) => ({ page, key: page.name.toLowerCase() }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ page }) => page);
}

/** Ids fit a signed 32-bit integer, where two of some thousands of folders may well collide. */
function numberFolders(paths: string[]): Folder[] {
  const ids = new Map<string, number>();
  const taken = new Set<number>();
  return paths.map((path) => {
    let id = numberOf(path, 30);
    while (taken.has(id)) id++;
    taken.add(id);
    ids.set(path, id);
    return { id, path, parentId: ids.get(parentOf(path)) };
  });
}
