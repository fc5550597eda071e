import { isWikiError, WikiError } from "../errors.ts";
import { now } from "../primitives/clock.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { endsWithin } from "../primitives/waiting.ts";
import { backgroundPayer, type Run } from "../sources/run.ts";
import type { Client, Payer } from "../sources/tiro/rest/client.ts";
import { keyRoutes } from "../sources/tiro/rest/routes.ts";
import type { WorkspaceRow } from "../sources/tiro/rest/wire.ts";
import type { Cache } from "./cache/cache.ts";
import { Keeper } from "./cache/keeper.ts";

/** How long one source may hold up a workspace that may be another's. */
const PATIENCE_MS = 5000;

/** One source and all that was fetched through it. Only whoever holds the account can reach any of that. */
export class Account {
  readonly cache: Cache;
  readonly #client: Client;
  readonly #keepers = new Map<string, Keeper>();
  readonly #closing = new AbortController();
  /** The last list that came. It outlives a failure, so that a workspace never passes to another source. */
  #listed = { rows: [] as WorkspaceRow[], at: -Infinity };
  #home = { guid: undefined as string | undefined, at: -Infinity };
  #failure: { error: unknown; at: number } | undefined;
  #isSilent = false;

  constructor(client: Client, cache: Cache) {
    this.#client = client;
    this.cache = cache;
  }

  get budgetLeft(): number | undefined {
    return this.#client.budget?.left;
  }

  get lastListed(): WorkspaceRow[] {
    return this.#listed.rows;
  }

  /** The source has answered a request of this account's. */
  get isAccepted(): boolean {
    return this.#listed.at > -Infinity;
  }

  holds(guid: string): boolean {
    return this.#listed.rows.some((row) => row.guid === guid);
  }

  keeper(guid: string): Keeper {
    const keeper = this.#keepers.get(guid) ?? new Keeper(this.#client, guid, this.cache);
    this.#keepers.set(guid, keeper);
    return keeper;
  }

  /** The source's workspaces, as of at most `ms` ago. */
  list(operation: Run, ms: number): Maybe<WorkspaceRow[]> {
    const notBefore = operation.notBefore(ms);
    if (this.#listed.at >= notBefore) return this.#listed.rows;
    const failure = this.#recentFailure(operation);
    if (isWikiError(failure, "UNAUTHENTICATED", "FORBIDDEN")) return Promise.reject(failure);
    return this.#fetchList(operation, notBefore);
  }

  /** `list`, for when other sources' workspaces wait on it. A silent source is asked on in the background. */
  async listPromptly(operation: Run, ms: number): Promise<WorkspaceRow[]> {
    const notBefore = operation.notBefore(ms);
    if (this.#isSilent && this.#listed.at < notBefore) {
      this.#fetchList(backgroundPayer(this.#closing.signal), notBefore).catch(() => {});
    } else {
      const rows = this.list(operation, ms);
      if (!(rows instanceof Promise) || (await endsWithin(rows, PATIENCE_MS))) return rows;
      this.#isSilent = true;
    }
    const message = `Tiro did not list a key's workspaces within ${PATIENCE_MS / 1000} seconds.`;
    throw new WikiError(message, { code: "UPSTREAM_UNAVAILABLE" });
  }

  /** Brings `holds` up to date, as far as that can be done without failing. */
  refresh(operation: Run): Maybe<unknown> {
    const { confirmMs } = this.cache;
    if (this.#listed.at >= operation.notBefore(confirmMs) || this.#recentFailure(operation)) return;
    return this.listPromptly(operation, confirmMs).catch(() => {});
  }

  /** The guid of the source's default workspace. */
  home(operation: Run): Maybe<string> {
    const notBefore = operation.notBefore(this.cache.confirmMs);
    return after(this.list(operation, this.cache.confirmMs), (rows) => {
      const [first] = rows;
      if (!first) throw new WikiError("The API key reaches no workspace.", { code: "FORBIDDEN" });
      const isKnown = rows.length === 1 || this.#home.at >= notBefore;
      return after(isKnown ? undefined : this.#fetchHome(operation, notBefore), () => {
        return rows.find(({ guid }) => guid === this.#home.guid)?.guid ?? first.guid;
      });
    });
  }

  close(): void {
    this.#closing.abort();
    for (const keeper of this.#keepers.values()) keeper.close();
  }

  #recentFailure(operation: Run): unknown {
    return this.#failure && this.#failure.at >= operation.notBefore(this.cache.freshMs)
      ? this.#failure.error
      : undefined;
  }

  /** Cached pages cannot be reached without the list and the default, so both draw on the calls set aside for checks. */
  async #fetchList(caller: Payer, notBefore: number): Promise<WorkspaceRow[]> {
    try {
      const { data, sentAt } = await this.#client.get(keyRoutes.workspaces(), { caller, priority: "check", notBefore });
      if (sentAt > this.#listed.at) this.#listed = { rows: data.workspaces, at: sentAt };
      this.#failure = undefined;
      this.#isSilent = false;
      return data.workspaces;
    } catch (error) {
      if (!isWikiError(error, "UPSTREAM_UNAVAILABLE")) this.#isSilent = false;
      if (!caller.signal.aborted && !isWikiError(error, "QUERY_TOO_COSTLY")) this.#failure = { error, at: now() };
      throw error;
    }
  }

  async #fetchHome(caller: Payer, notBefore: number): Promise<void> {
    try {
      const { data, sentAt } = await this.#client.get(keyRoutes.home(), { caller, priority: "check", notBefore });
      this.#home = { guid: data.guid, at: sentAt };
    } catch (error) {
      // A personal key may have no workspace of its own.
      if (!isWikiError(error, "NOT_FOUND")) throw error;
      this.#home = { guid: undefined, at: now() };
    }
  }
}
