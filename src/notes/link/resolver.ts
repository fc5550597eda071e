import { fold } from "../../primitives/text.ts";
import { isPeriod, startsWithDate } from "../annotate/dates.ts";
import { kindOf } from "../annotate/kinds.ts";
import { personKey } from "../annotate/names.ts";
import {
  endingsOf,
  fileNameOf,
  isAttachment,
  isEventPath,
  isMarkdownFile,
  isNeverRead,
  isTemplate,
  lastSegment,
  parentOf,
  withoutExtension,
} from "../paths.ts";
import type { LinkFact, NoteFacts } from "./facts.ts";
import { FileIndex } from "./file-index.ts";
import { Identities } from "./identities.ts";
import type { Page } from "./model.ts";
import { organizationsIn } from "./organizations.ts";
import { unwrittenPage } from "./pages.ts";
import { isPersonFact } from "./people.ts";

/** Finds the page that a link means, and makes one for a wikilink to a page that nobody has written. */
export class Resolver {
  /** By folded name. */
  readonly unwritten = new Map<string, Page>();
  readonly #pages: Map<NoteFacts, Page>;
  readonly #files: FileIndex;
  /** By title, and then by alias. */
  readonly #byName = new Map<string, NoteFacts>();
  readonly #folderEndings: Set<string>;
  readonly #identities: Identities;
  readonly #organizations: Map<string, string[]>;
  /** The written pages by the `personKey` of their names, and then of their aliases. Filled on demand. */
  #byPersonKey: Map<string, NoteFacts> | undefined;

  constructor(all: NoteFacts[], pages: Map<NoteFacts, Page>, folders: string[]) {
    const notes = all.filter(({ path }) => isMarkdownFile(path));
    this.#identities = new Identities(all);
    this.#organizations = organizationsIn(all);
    this.#pages = pages;
    this.#folderEndings = new Set(folders.flatMap((folder) => endingsOf(fold(folder))));
    const depths = new Map(notes.map((note) => [note, note.path.split("/").length]));
    const depthOf = (note: NoteFacts): number => depths.get(note) ?? 0;
    const shortestFirst = notes.toSorted((a, b) => depthOf(a) - depthOf(b) || a.path.length - b.path.length);
    const pagesFirst = shortestFirst.toSorted((a, b) => Number(a.isEvent) - Number(b.isEvent));

    this.#files = new FileIndex(shortestFirst);
    for (const note of pagesFirst) {
      const title = pages.get(note)?.name ?? note.name;
      for (const name of [title, fileNameOf(note.path)]) claim(this.#byName, fold(name), note);
    }
    for (const note of pagesFirst) {
      for (const alias of note.aliases) claim(this.#byName, fold(withoutExtension(alias)), note);
    }
  }

  /** Undefined for a link to an event, an attachment, a date, or a file that is not there. */
  resolve({ target, form, definedAs }: LinkFact, from: { path: string }): Page | undefined {
    if (form === "label" && !this.#identities.find(target, from.path)) return undefined;
    const path = withoutExtension(target);
    const note =
      this.#files.find(path, from.path, form === "markdown") ??
      this.#byName.get(fold(path)) ??
      (definedAs && this.#files.find(withoutExtension(definedAs), from.path, true));
    // The notes of meetings with Ann may well be called "Ann", but she is not that event.
    const isPerson = isPersonFact({ form });
    if (note && !(isPerson && note.isEvent)) return this.#pages.get(note);
    return form === "markdown" ? undefined : this.#findUnwritten(path, isPerson, from.path);
  }

  /** The page that has one of these names already, if any has. */
  existing(names: string[]): Page | undefined {
    const notes = names.flatMap((name) => this.#byName.get(fold(name)) ?? []).filter(({ isEvent }) => !isEvent);
    return notes[0] ? this.#pages.get(notes[0]) : names.map((name) => this.unwritten.get(fold(name))).find(Boolean);
  }

  #findUnwritten(target: string, isPerson: boolean, from: string): Page | undefined {
    const path = target.replace(/^(?:\.{0,2}\/)+/, "");
    const last = lastSegment(path).trim();
    if (!last || isAttachment(path) || isEventPath(path) || startsWithDate(path) || isPeriod(path)) return undefined;
    if (path !== last && (isNeverRead(path) || isTemplate(path))) return undefined;

    // "People/Ann" is Ann where there is such a folder, but "TCP/IP" is a name.
    const isInFolder = this.#folderEndings.has(fold(parentOf(path))) && !this.#byName.has(fold(last));
    const written = isInFolder ? last : path;
    // A relative path that misses must not give a written page a namesake.
    const namesake = this.#files.find(written, "", false) ?? this.#byName.get(fold(written));
    if (namesake && !(isPerson && namesake.isEvent)) return this.#pages.get(namesake);

    const identity = this.#identities.find(written, from);
    const names = identity ? [identity.name, ...identity.spellings.keys()] : this.#organizations.get(fold(written));
    const file = names?.map((name) => this.#fileOf(name)).find(Boolean);
    const page = file ? this.#pages.get(file) : this.#unwrittenPage(names?.[0] ?? written, path);
    if (page && names && !(identity && page.identity)) {
      page.identity = identity;
      page.spellings = [...names, ...(identity?.shortForms ?? [])];
    }
    return page;
  }

  #unwrittenPage(name: string, path: string): Page {
    const page = this.unwritten.get(fold(name)) ?? unwrittenPage(name);
    page.kind ??= kindOf([], path);
    this.unwritten.set(fold(name), page);
    return page;
  }

  /** The page whose name or alias differs from this one in accents or spacing only. */
  #fileOf(name: string): NoteFacts | undefined {
    if (!this.#byPersonKey) {
      this.#byPersonKey = new Map();
      for (const [key, note] of this.#byName) if (!note.isEvent) claim(this.#byPersonKey, personKey(key), note);
    }
    return this.#byPersonKey.get(personKey(name));
  }
}

function claim(notes: Map<string, NoteFacts>, key: string, note: NoteFacts): void {
  if (!notes.has(key)) notes.set(key, note);
}
