import { isWikiError, WikiError } from "../../errors.ts";
import { now } from "../../primitives/clock.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Run } from "../run.ts";
import type { WorkspaceInfo } from "../source.ts";
import { backgroundRequester, type Client, type Requester } from "./rest/client.ts";
import { keyRoutes } from "./rest/routes.ts";
import type { TiroSettings } from "./settings.ts";

/** How long one key may hold up a workspace that may be another's. */
const PATIENCE_MS = 5000;
/** A readiness probe needs no token, so it may cause a call only this often. */
const PROBE_PAUSE_MS = 10_000;

/** Which workspaces a key reaches, and which is its own. No mirror can be reached without these two. */
export class WorkspaceList {
  /** The last list that came, and when it was asked for. */
  last = { rows: [] as WorkspaceInfo[], at: -Infinity };
  readonly #client: Client;
  readonly #settings: TiroSettings;
  readonly #background: Requester;
  #home = { guid: undefined as string | undefined, at: -Infinity };
  #failure: { error: Error; at: number } | undefined;
  #isSilent = false;
  #probe = { ended: Promise.resolve<unknown>(undefined), at: -Infinity };

  constructor(client: Client, settings: TiroSettings, closing: AbortSignal) {
    this.#client = client;
    this.#settings = settings;
    this.#background = backgroundRequester(closing);
  }

  /** Why Tiro has never said what the key reaches, if it has not. A refusal says that it reaches nothing. */
  get doubt(): Error | undefined {
    if (this.last.at > -Infinity || isRefusal(this.#failure?.error)) return undefined;
    return this.#failure?.error ?? silence();
  }

  /** The list as of at most `ms` ago. */
  get(run: Run, ms: number): Maybe<WorkspaceInfo[]> {
    run.expireAt(this.last.at + ms);
    const notBefore = run.notBefore(ms);
    if (this.last.at >= notBefore) return this.last.rows;
    const failure = this.#recentFailure(run);
    if (isRefusal(failure)) return Promise.reject(failure);
    return this.#fetch(run, notBefore).catch((error) => this.#orStale(error, run, this.last, ms).rows);
  }

  /** `get`, for when other sources' workspaces wait on it. A silent Tiro is asked on in the background. */
  async getPromptly(run: Run, ms: number): Promise<WorkspaceInfo[]> {
    const notBefore = run.notBefore(ms);
    if (this.#isSilent && this.last.at < notBefore) {
      this.#fetch(this.#background, notBefore).catch(() => {});
    } else {
      const rows = this.get(run, ms);
      if (!(rows instanceof Promise) || (await endsWithin(rows, PATIENCE_MS))) return rows;
      this.#isSilent = true;
    }
    return this.#orStale(silence(), run, this.last, ms).rows;
  }

  refresh(run: Run): Maybe<unknown> {
    const { ttl } = this.#settings;
    run.expireAt(this.last.at + ttl.row);
    if (this.last.at >= run.notBefore(ttl.row) || this.#recentFailure(run)) return;
    return this.getPromptly(run, ttl.row).catch(() => {});
  }

  /** Tries the key, unless its list is at most `ms` old. The call goes on when nobody waits for it any more. */
  probe(ms: number): Promise<unknown> {
    const at = now();
    if (this.last.at < at - ms && this.#probe.at <= at - PROBE_PAUSE_MS) {
      this.#probe = { ended: this.#fetch(this.#background, at - ms).catch(() => {}), at };
    }
    return this.#probe.ended;
  }

  /** The guid of the key's own workspace, or else of the first that it lists. */
  home(run: Run): Maybe<string> {
    return after(this.get(run, this.#settings.ttl.row), (rows) => {
      const [first] = rows;
      if (!first) throw new WikiError("The API key reaches no workspace.", { code: "FORBIDDEN" });
      return after(rows.length > 1 ? this.#confirmHome(run) : undefined, () => {
        return rows.find(({ guid }) => guid === this.#home.guid)?.guid ?? first.guid;
      });
    });
  }

  #confirmHome(run: Run): Maybe<unknown> {
    const { ttl } = this.#settings;
    const notBefore = run.notBefore(ttl.row);
    run.expireAt(this.#home.at + ttl.row);
    if (this.#home.at >= notBefore) return;
    return this.#client.get(keyRoutes.home(), { requester: run, priority: "check", notBefore }).then(
      ({ data, sentAt }) => {
        this.#home = { guid: data.guid, at: sentAt };
      },
      (error) => {
        // A personal key may have no workspace of its own.
        if (isWikiError(error, "NOT_FOUND")) this.#home = { guid: undefined, at: now() };
        else this.#orStale(error, run, this.#home, ttl.row);
      },
    );
  }

  /** Gives what is `known`, if `--stale-if-error` allows that after this error. Otherwise it throws the error. */
  #orStale<Known extends { at: number }>(error: unknown, run: Run, known: Known, ms: number): Known {
    const { staleMs, ttl } = this.#settings;
    const isAllowed = staleMs > 0 && !run.readsThrough && isWikiError(error, "UPSTREAM_UNAVAILABLE");
    const wasRefusedSince = isRefusal(this.#failure?.error);
    if (!isAllowed || wasRefusedSince || known.at < run.startedAt - Math.max(ms, ttl.row) - staleMs) throw error;
    run.noteStale(known.at);
    return known;
  }

  #recentFailure(run: Run): unknown {
    if (!this.#failure) return undefined;
    const { error, at } = this.#failure;
    const { ttl } = this.#settings;
    // Anyone can make up a key, so `no-cache` does not have Tiro asked again about one that it has never accepted.
    const isStranger = this.last.at === -Infinity && isRefusal(error);
    return at >= (isStranger ? run.startedAt - ttl.reply : run.notBefore(ttl.reply)) ? error : undefined;
  }

  async #fetch(requester: Requester, notBefore: number): Promise<WorkspaceInfo[]> {
    try {
      const { data, sentAt } = await this.#client.get(keyRoutes.workspaces(), {
        requester,
        priority: "check",
        notBefore,
      });
      if (sentAt > this.last.at) this.last = { rows: data.workspaces, at: sentAt };
      this.#failure = undefined;
      this.#isSilent = false;
      return data.workspaces;
    } catch (error) {
      if (!isWikiError(error, "UPSTREAM_UNAVAILABLE")) this.#isSilent = false;
      const isOwnFault = requester.signal.aborted || isWikiError(error, "QUERY_TOO_COSTLY");
      // An outage must not wipe out a refusal, or what was refused could be served as stale.
      const hidesRefusal = isRefusal(this.#failure?.error) && !isRefusal(error);
      if (!isOwnFault && !hidesRefusal) this.#failure = { error: error as Error, at: now() };
      throw error;
    }
  }
}

function isRefusal(error: unknown): boolean {
  return isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN");
}

function silence(): WikiError {
  const message = `Tiro did not list a key's workspaces within ${PATIENCE_MS / 1000} seconds.`;
  return new WikiError(message, { code: "UPSTREAM_UNAVAILABLE" });
}
