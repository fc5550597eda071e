import { isGateError, isWikiError } from "../../errors.ts";
import type { Home } from "../../mirror/mirrors.ts";
import type { Folder } from "../../mirror/model.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Run } from "../run.ts";
import type { KeyClaims, Reader, Source, SyncState, WorkspaceInfo } from "../source.ts";
import type { Hint } from "./notes/hints.ts";
import { takeHint } from "./notes/hints.ts";
import { TiroReader } from "./reader.ts";
import type { Client } from "./rest/client.ts";
import { workspaceRoutes } from "./rest/routes.ts";
import type { TiroSettings } from "./settings.ts";
import type { SharingState } from "./shared/shared-mirror.ts";
import { syncStateOf } from "./sync/state.ts";
import { TiroWiki } from "./wiki.ts";
import { WorkspaceList } from "./workspace-list.ts";

/** A readiness probe must be answered quickly, whatever Tiro does. */
const READY_WAIT_MS = 800;

/** One Tiro key, with a mirror for each workspace that was read through it. */
export class TiroKey implements Source, KeyClaims {
  readonly key: KeyClaims = this;
  readonly #client: Client;
  readonly #settings: TiroSettings;
  readonly #identity: string[];
  readonly #isRefused: () => boolean;
  readonly #closing = new AbortController();
  readonly #list: WorkspaceList;
  readonly #wikis = new Map<string, TiroWiki>();

  /** `identity` tells this key's files from all others. Only its hash is ever written. */
  constructor(client: Client, settings: TiroSettings, identity: string[], isRefused: () => boolean) {
    this.#client = client;
    this.#settings = settings;
    this.#identity = identity;
    this.#isRefused = isRefused;
    this.#list = new WorkspaceList(client, settings, this.#closing.signal);
  }

  get lastListed(): WorkspaceInfo[] {
    return this.#list.last.rows;
  }

  get doubt(): Error | undefined {
    return this.#list.doubt;
  }

  /** Tiro has answered a request of this key's. */
  get isAccepted(): boolean {
    return this.#list.last.at > -Infinity;
  }

  get budgetLeft(): number {
    return this.#client.budget.left;
  }

  /** The state of each sync that has begun. */
  syncs(): SyncState[] {
    const begun = [...this.#wikis.values()].filter(({ mirror, sync }) => sync.isStarted && !mirror.isRetired);
    return begun.map((wiki) => syncStateOf(wiki, 1));
  }

  /** How each of its shared mirrors stands. */
  sharing(): SharingState[] {
    return [...this.#wikis.values()].flatMap(({ mirror, shared }) =>
      shared?.hasJoined && !mirror.isRetired ? shared.state : [],
    );
  }

  takeHint(hint: Hint): void {
    for (const wiki of this.#wikis.values()) takeHint(wiki, hint);
  }

  workspaces(run: Run, isOneOfSeveral = false): Maybe<WorkspaceInfo[]> {
    const { ttl } = this.#settings;
    return isOneOfSeveral ? this.#list.getPromptly(run, ttl.reply) : this.#list.get(run, ttl.reply);
  }

  refresh(run: Run): Maybe<unknown> {
    return this.#list.refresh(run);
  }

  home(run: Run): Maybe<string> {
    return this.#list.home(run);
  }

  /** Folders lie outside the wiki, and so outside its gate and its mirror. */
  folders(workspace: string, run: Run): Maybe<Folder[]> {
    return this.#recall(`folders ${workspace}`, run, this.#settings.ttl.reply, async (notBefore) => {
      const { data } = await this.#client.get(workspaceRoutes(workspace).folders(), { requester: run, notBefore });
      return data;
    });
  }

  /** Any other failure leaves the workspace with this key, whose own calls then report it. */
  async isRefusedAt(workspace: string, run: Run): Promise<boolean> {
    const call = workspaceRoutes(workspace).pages({}, undefined, 1);
    const ask = (notBefore: number): Promise<boolean> =>
      this.#client.get(call, { requester: run, priority: "check", notBefore }).then(
        () => false,
        (error) =>
          isGateError(error) || isWikiError(error, "FORBIDDEN") ? !isGateError(error) : Promise.reject(error),
      );
    return Promise.resolve(this.#recall(`refused ${workspace}`, run, this.#settings.ttl.row, ask)).catch(() => false);
  }

  open(workspace: string, run: Run): Maybe<Reader> {
    this.#closing.signal.throwIfAborted();
    const wiki = this.#wikiOf(workspace);
    run.use(wiki);
    this.#settings.mirrors.noteUse(wiki.mirror);
    return after(wiki.admit(run), (terms) => new TiroReader(wiki, run, terms));
  }

  /** Asks Tiro where it has not lately, so that a wrong key shows before any caller meets it. */
  async isReady(): Promise<boolean> {
    const { ttl } = this.#settings;
    await endsWithin(this.#list.probe(this.#isRefused() ? ttl.reply : ttl.row), READY_WAIT_MS);
    return !this.#isRefused();
  }

  close(): void {
    this.#closing.abort();
    for (const { mirror } of this.#wikis.values()) mirror.retire();
  }

  #wikiOf(workspace: string): TiroWiki {
    const known = this.#wikis.get(workspace);
    if (known && !known.mirror.isRetired) return known;
    const identity = JSON.stringify([...this.#identity, workspace, this.#settings.wholeNotes]);
    const home: Home = known?.home ?? { identity, isBounded: true };
    const wiki = new TiroWiki(workspace, this.#client, this.#settings, home);
    this.#wikis.set(workspace, wiki);
    return wiki;
  }

  #recall<Value>(name: string, run: Run, ms: number, fetch: (notBefore: number) => Promise<Value>): Maybe<Value> {
    const { recent } = this.#settings;
    const known = recent.get<Value>(this, name, run.notBefore(ms));
    run.expireAt(known ? known.sentAt + ms : 0);
    if (known) return known.value;
    return fetch(run.startedAt).then((value) => recent.put(this, name, { value, sentAt: run.startedAt }).value);
  }
}
