import { type GateExtensions, isGateError, type TypedError, WikiError } from "../errors.ts";
import type { Folder } from "../mirror/model.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Run } from "../sources/run.ts";
import type { Reader, Source, SyncState, WorkspaceInfo } from "../sources/source.ts";
import { Wiki, type WikiHome } from "./wiki.ts";

export type Gate = TypedError<GateExtensions["code"]>;

/** A workspace, as one run sees it. */
export class Workspace implements WikiHome {
  readonly guid: string;
  readonly source: Source;
  readonly run: Run;
  readonly isPartial: boolean;
  /** The one that is not partial, whose reader this one shares. */
  readonly #strict: Workspace | undefined;
  #partial: Workspace | undefined;
  #reader: Maybe<Reader> | undefined;
  #wiki: Maybe<Wiki> | undefined;
  #folders: Maybe<Folder[]> | undefined;

  constructor(guid: string, source: Source, run: Run, strict?: Workspace) {
    this.guid = guid;
    this.source = source;
    this.run = run;
    this.isPartial = strict !== undefined;
    this.#strict = strict;
  }

  /** The same workspace, with whole-wiki fields that answer from what there is. */
  partial(): Workspace {
    this.#partial ??= new Workspace(this.guid, this.source, this.run, this);
    return this.#partial;
  }

  info(): Maybe<WorkspaceInfo> {
    return after(this.source.workspaces(this.run), (listed) => {
      const info = listed.find(({ guid }) => guid === this.guid);
      if (!info) throw new WikiError("The API key no longer reaches this workspace.", { code: "FORBIDDEN" });
      return info;
    });
  }

  folders(): Maybe<Folder[]> {
    this.#folders ??= this.source.folders(this.guid, this.run);
    return this.#folders;
  }

  /** Calls `answer` once the wiki is open. */
  wiki<Value>(answer: (wiki: Wiki) => Maybe<Value>): Maybe<Value> {
    this.#wiki ??= after(this.#open(), (reader) => {
      this.#wiki = new Wiki(this, reader);
      return this.#wiki;
    });
    return this.run.after(this.#wiki, answer);
  }

  /** Answers a question about the whole wiki. */
  whole<Value>(answer: (wiki: Wiki) => Maybe<Value>): Maybe<Value> {
    return this.wiki((wiki) => wiki.whole(() => answer(wiki)));
  }

  /** Why the wiki is closed, or null once the source has shown that it is open. */
  async gate(): Promise<Gate | null> {
    try {
      return await this.wiki((wiki) => wiki.ensure({ kind: "access" }, () => null));
    } catch (error) {
      if (isGateError(error)) return { message: error.message, extensions: error.extensions };
      throw error;
    }
  }

  /** It waits for a folder's first load only where another field already does, so that the two agree. */
  sync(): Maybe<SyncState> {
    const current = (): Maybe<SyncState> => this.wiki(({ reader }) => reader.syncState());
    if (!this.source.loading?.(this.guid)) return current();
    this.run.expireAt(0);
    return Promise.resolve().then(() => (!this.#wiki && this.source.loading?.(this.guid)) || current());
  }

  #open(): Maybe<Reader> {
    if (this.#strict) return this.#strict.#open();
    this.#reader ??= this.source.open(this.guid, this.run);
    return this.#reader;
  }
}
