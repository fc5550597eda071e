import { WikiError } from "../errors.ts";
import { badInput, checkGuid } from "../primitives/bad-input.ts";
import { after, all, type Maybe, settled } from "../primitives/maybe.ts";
import { fold } from "../primitives/text.ts";
import type { Indexer } from "../sources/embeddings/indexer.ts";
import type { Run } from "../sources/run.ts";
import type { Source, WorkspaceInfo } from "../sources/source.ts";
import type { Sources } from "../sources/sources.ts";
import { Workspace } from "./workspace.ts";

/**
 * The workspaces that one run reaches. Each belongs to the first source that lists it, since a later key may see more
 * of it. For the same reason no key's workspace is served while an earlier key has yet to say what it lists.
 */
export class Directory {
  /** Present where questions are answered by meaning too. */
  readonly indexer: Indexer | undefined;
  readonly #sources: readonly Source[];
  readonly #run: Run;
  readonly #workspaces = new Map<string, Workspace>();
  #relisting: Promise<(Error | undefined)[]> | undefined;

  constructor(sources: Sources, run: Run) {
    this.indexer = sources.indexer;
    this.#sources = sources.reachedBy(run);
    this.#run = run;
  }

  /** A source that fails is its error, in the place of its workspaces. */
  async all(hasWiki?: boolean): Promise<(Workspace | Error)[]> {
    const failures = await this.#relist();
    const claimed = new Set<string>();
    const entries = this.#sources.flatMap((source, index): Promise<Workspace | Error>[] => {
      const own = source.lastListed
        .filter(({ guid }) => this.#isAllowed(guid) && !claimed.has(guid) && claimed.add(guid))
        .filter(({ isWikiEnabled }) => isWikiEnabled === (hasWiki ?? isWikiEnabled));
      const failure = failures[index] ?? this.#doubtBefore(source);
      if (failure) return [Promise.resolve(failure)];
      return own.map(async ({ guid }) => this.#open(source, guid)).map((opened) => opened.catch((error) => error));
    });
    return Promise.all(entries);
  }

  /** What the sources have listed in the last few minutes, of the workspaces that the caller may read. It never fails. */
  listed(): Maybe<WorkspaceInfo[]> {
    return after(all(this.#sources.map((source) => source.refresh(this.#run))), () => {
      const infos = this.#sources.flatMap((source) => source.lastListed).filter(({ guid }) => this.#isAllowed(guid));
      return infos.filter(({ guid }, index) => infos.findIndex((info) => info.guid === guid) === index);
    });
  }

  /** The workspace with that guid, or else the only one with that name. People and agents know names. */
  findByGuidOrName(text: string): Maybe<Workspace> {
    const found = settled(() => this.find(text));
    if (!(found instanceof Promise)) return found;
    return found.catch(async (error) => {
      const named = (await this.listed()).filter(({ name }) => fold(name) === fold(text));
      const guids = named.map(({ guid }) => guid);
      if (guids.length > 1)
        throw badInput("guid", `is the name of several workspaces. Give one of their guids: ${guids.join(", ")}.`);
      if (guids[0] === undefined) throw error;
      return this.find(guids[0]);
    });
  }

  /** `findByGuidOrName` for each, with its failure in its place. */
  findEach(texts: readonly string[]): Promise<(Workspace | Error)[]> {
    return Promise.all(
      texts.map((text) => Promise.resolve(this.findByGuidOrName(text)).catch((error: Error) => error)),
    );
  }

  /** `all` that have a wiki. A caller who is limited to some hears nothing of a source that fails and holds none of them. */
  async withWikis(): Promise<(Workspace | Error)[]> {
    const { workspaces: allowed } = this.#run.caller;
    const entries = await this.all(true);
    if (!allowed || !entries.some((entry) => entry instanceof Error)) return entries;
    const closed = (await this.listed()).filter(({ isWikiEnabled }) => !isWikiEnabled).map(({ guid }) => guid);
    return this.findEach(allowed.filter((guid) => !closed.includes(guid)));
  }

  /** The first source's default workspace. A caller who may not read that one gets the first that it may. */
  home(): Maybe<Workspace> {
    const source = this.#first();
    return after(source.home(this.#run), (guid) => {
      if (this.#isAllowed(guid)) return this.#workspaceOf(source, guid);
      const [allowed] = this.#run.caller.workspaces ?? [];
      if (allowed === undefined) throw new WikiError("The caller may read no workspace.", { code: "FORBIDDEN" });
      return this.find(allowed);
    });
  }

  find(guid: string, isPartial = false): Maybe<Workspace> {
    if (isPartial) return after(this.find(guid), (workspace) => workspace.partial());
    if (!this.#isAllowed(checkGuid(guid, "guid"))) throw outOfReach(guid);
    return this.#workspaces.get(guid) ?? this.#findFrom(0, guid);
  }

  #findFrom(index: number, guid: string): Maybe<Workspace> {
    const source = this.#sources[index];
    if (!source) return this.#findUnknown(guid);
    return after(source.refresh(this.#run), () =>
      lists(source, guid) ? this.#open(source, guid) : this.#findFrom(index + 1, guid),
    );
  }

  /** It may be new, or belong to a source that is failing. */
  async #findUnknown(guid: string): Promise<Workspace> {
    const failures = await this.#relist();
    const source = this.#sources.find((candidate) => lists(candidate, guid));
    if (source) return this.#open(source, guid);
    throw failures.find(Boolean) ?? outOfReach(guid);
  }

  /** Asks every source for a fresh list, once in the run, and gives each one's failure. */
  #relist(): Promise<(Error | undefined)[]> {
    this.#first();
    const lists = (): Promise<unknown>[] =>
      this.#sources.map(async (source) => source.workspaces(this.#run, this.#sources.length > 1));
    this.#relisting ??= Promise.allSettled(lists()).then((results) =>
      results.map((result) => (result.status === "rejected" ? result.reason : undefined)),
    );
    return this.#relisting;
  }

  /** `source` is the first that lists the workspace. */
  #open(source: Source, guid: string): Maybe<Workspace> {
    const doubt = this.#doubtBefore(source);
    if (doubt) throw doubt;
    const laterKeys = this.#sources.slice(this.#sources.indexOf(source) + 1).filter(({ key }) => key);
    const isContested = source.key && laterKeys.length > 0 && source.lastListed.length > 1;
    if (!isContested) return this.#workspaceOf(source, guid);
    return this.#boundKey(source, laterKeys, guid).then((owner) => this.#workspaceOf(owner, guid));
  }

  /** Tiro may list all of an account's workspaces for a key that is bound to one. The key that it refuses gives way. */
  async #boundKey(first: Source, laterKeys: Source[], guid: string): Promise<Source> {
    const run = this.#run;
    for (const later of laterKeys) {
      await later.refresh(run);
      const home =
        lists(later, guid) &&
        (await Promise.resolve()
          .then(() => later.home(run))
          .catch(() => run.expireAt(0)));
      if (home === guid) return (await first.key?.isRefusedAt(guid, run)) ? later : first;
    }
    return first;
  }

  #doubtBefore(source: Source): Error | undefined {
    if (!source.key) return undefined;
    return this.#sources.slice(0, this.#sources.indexOf(source)).find(({ key }) => key?.doubt)?.key?.doubt;
  }

  #isAllowed(guid: string): boolean {
    return this.#run.caller.workspaces?.includes(guid) ?? true;
  }

  #first(): Source {
    const [source] = this.#sources;
    if (source) return source;
    throw new WikiError("Send your Tiro API key as `Authorization: Bearer {id}.{secret}`.", {
      code: "UNAUTHENTICATED",
    });
  }

  #workspaceOf(source: Source, guid: string): Workspace {
    const workspace = this.#workspaces.get(guid) ?? new Workspace(guid, source, this.#run);
    this.#workspaces.set(guid, workspace);
    this.#run.workspaces.add(guid);
    return workspace;
  }
}

function lists(source: Source, guid: string): boolean {
  return source.lastListed.some((listed) => listed.guid === guid);
}

function outOfReach(guid: string): WikiError {
  const message = `No workspace ${JSON.stringify(guid)} is within reach. List the workspaces to see which are.`;
  return new WikiError(message, { code: "FORBIDDEN" });
}
