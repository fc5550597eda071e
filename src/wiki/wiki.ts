import type { Mirror } from "../mirror/mirror.ts";
import type { Folder, Row, Summary } from "../mirror/model.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Run } from "../sources/run.ts";
import type { Reader } from "../sources/source.ts";

/** What a wiki knows of the workspace that it belongs to. */
export interface WikiHome {
  readonly guid: string;
  /** Whole-wiki fields answer from what there is. */
  readonly isPartial: boolean;
  readonly run: Run;
  folders(): Maybe<Folder[]>;
}

/** An open wiki, as one run reads it. A question asks `reader` for what the mirror may lack, and then reads `mirror`. */
export class Wiki {
  readonly workspace: WikiHome;
  readonly reader: Reader;
  readonly mirror: Mirror;
  readonly #pages = new Map<string, Page>();

  constructor(workspace: WikiHome, reader: Reader) {
    this.workspace = workspace;
    this.reader = reader;
    this.mirror = reader.mirror;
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

  /** Answers a question about the whole wiki, once the mirror is whole or a partial answer is wanted. */
  whole<Value>(answer: () => Maybe<Value>): Maybe<Value> {
    return after(this.reader.loadWhole(this.workspace.isPartial), answer);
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
    this.#summary ??= after(this.wiki.reader.summary(this.guid, this.via), (summary) => {
      this.#summary = summary;
      return summary;
    });
    return this.#summary;
  }

  row(): Maybe<Row> {
    this.#row ??= after(this.wiki.reader.row(this.guid), (row) => {
      this.#row = row;
      return row;
    });
    return this.#row;
  }
}
