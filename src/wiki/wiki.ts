import type { Mirror } from "../mirror/mirror.ts";
import type { Folder, Row, Summary } from "../mirror/model.ts";
import { isRow } from "../mirror/pages.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { When } from "../primitives/time-zone.ts";
import type { Need, Subset } from "../sources/need.ts";
import { noSuchPage } from "../sources/not-found.ts";
import type { Run } from "../sources/run.ts";
import type { OwnAnswers, Reader } from "../sources/source.ts";
import { MirrorAnswers } from "./mirror-answers.ts";

/** What a wiki knows of the workspace that it belongs to. */
export interface WikiHome {
  readonly guid: string;
  /** Whole-wiki fields answer from what there is. */
  readonly isPartial: boolean;
  readonly run: Run;
  folders(): Maybe<Folder[]>;
}

/** An open wiki, as one run reads it. Every question goes the same way: `ensure` what it needs, then read `mirror`. */
export class Wiki {
  readonly workspace: WikiHome;
  readonly reader: Reader;
  readonly mirror: Mirror;
  readonly answers: OwnAnswers;
  readonly #pages = new Map<string, Page>();

  constructor(workspace: WikiHome, reader: Reader) {
    this.workspace = workspace;
    this.reader = reader;
    this.mirror = reader.mirror;
    this.answers = reader.ownAnswers ?? new MirrorAnswers(reader.mirror);
  }

  /** Calls `read` once the mirror holds what is needed. */
  ensure<Value>(need: Need, read: (subset?: Subset) => Maybe<Value>): Maybe<Value> {
    return this.after(this.reader.ensure(need), read);
  }

  /** Answers a question about the whole wiki, once the mirror is whole or a partial answer is wanted. */
  whole<Value>(answer: () => Maybe<Value>): Maybe<Value> {
    return this.ensure({ kind: "whole", isPartial: this.workspace.isPartial }, answer);
  }

  /** How a question goes on from anything that it may have to wait for. */
  after<Value, Result>(value: Maybe<Value>, next: (value: Value) => Maybe<Result>): Maybe<Result> {
    return this.workspace.run.after(value, next);
  }

  /** For a filter on when pages were updated. A folder dates its pages by written days, which start at midnight UTC. */
  startOf(when: When | undefined): number | undefined {
    if (typeof when !== "string") return when;
    const start = this.mirror.zone.startOf(when);
    return this.reader.traits.datesByNote ? start : Math.min(start, Date.parse(when));
  }

  /** Whether the page is known to exist, with no call. */
  knows(guid: string): boolean {
    return this.reader.has({ kind: "summary", page: guid }) && !!this.mirror.pages.get(guid)?.row;
  }

  /** A reference to a page, which may not exist. It costs no call. `via` is a page that it is linked with. */
  page(guid: string, via?: string): Page {
    let page = this.#pages.get(guid);
    if (!page) {
      page = new Page(this, guid);
      this.#pages.set(guid, page);
    }
    page.via ??= via;
    return page;
  }
}

/** A reference to a page. It keeps what it has been given, so that one run sees one state of it. */
export class Page {
  readonly wiki: Wiki;
  readonly guid: string;
  via: string | undefined;
  /** Set while this run is reading all of its mentions. */
  mentionsLoading: Promise<unknown> | undefined;
  #summary: Maybe<Summary> | undefined;
  #row: Maybe<Row> | undefined;

  constructor(wiki: Wiki, guid: string) {
    this.wiki = wiki;
    this.guid = guid;
  }

  summary(): Maybe<Summary> {
    this.#summary ??= this.wiki.ensure({ kind: "summary", page: this.guid, via: this.via }, () => {
      const row = this.wiki.mirror.pages.get(this.guid)?.row;
      if (!row) throw noSuchPage(this.guid);
      this.#summary = row;
      return row;
    });
    return this.#summary;
  }

  row(): Maybe<Row> {
    this.#row ??= this.wiki.ensure({ kind: "row", page: this.guid }, () => {
      const row = this.wiki.mirror.pages.get(this.guid)?.row;
      if (!isRow(row)) throw noSuchPage(this.guid);
      this.#row = row;
      return row;
    });
    return this.#row;
  }

  aliases(): Maybe<string[]> {
    const { wiki, guid } = this;
    return wiki.ensure({ kind: "aliases", page: guid }, () => wiki.mirror.pages.get(guid)?.aliases ?? []);
  }
}
