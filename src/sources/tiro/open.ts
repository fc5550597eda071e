import { type Settings, showsWholeNotes } from "../../config/settings.ts";
import type { Mirrors } from "../../mirror/mirrors.ts";
import { TiroKey } from "./key.ts";
import type { Hint } from "./notes/hints.ts";
import { RecentReplies } from "./recent-replies.ts";
import { Budget } from "./rest/budget.ts";
import { CircuitBreaker } from "./rest/circuit-breaker.ts";
import { Client } from "./rest/client.ts";
import { connect } from "./rest/connect.ts";
import type { RouteName } from "./rest/routes.ts";
import type { TiroSettings } from "./settings.ts";
import type { SharedMirror } from "./shared/shared-mirror.ts";
import type { TiroWiki } from "./wiki.ts";

const ROW_TTL_MS = 300_000;

export interface Tiro {
  /** `number` tells which of the gateway's own keys it is. A caller's has none. */
  open(key: string, number?: number): TiroKey;
  /** Tells the other replicas of a webhook's event. */
  passOn(hint: Hint): void;
  close(): Promise<void>;
}

/** Makes what all keys share, and gives the way to open each. */
export async function connectTiro(
  given: Settings,
  mirrors: Mirrors,
  onHint: (hint: Hint) => void,
  observer?: { call(route: RouteName, status: number | undefined): void },
): Promise<Tiro> {
  const { apiUrl, rateLimit, log } = given;
  const sharesMirrors = given.sharedMirror && given.access !== "passthrough";
  const redisUrl = sharesMirrors || given.webhookSecret ? given.redisUrl : undefined;
  const [connections, sharing] = await Promise.all([
    connect(given),
    redisUrl
      ? import("./shared/sharing.ts").then(({ openSharing }) => openSharing(redisUrl, given, onHint))
      : undefined,
  ]);
  const maxAgeMs = given.maxAgeSeconds * 1000;
  const settings: TiroSettings = {
    ttl: { reply: Math.min(given.freshSeconds * 1000, maxAgeMs), row: Math.min(ROW_TTL_MS, maxAgeMs), part: maxAgeMs },
    staleMs: given.staleIfErrorSeconds * 1000,
    sync: given.sync,
    wholeNotes: showsWholeNotes(given),
    cacheMb: given.cacheMb,
    mirrors,
    recent: new RecentReplies(),
    log,
  };

  function open(key: string, number?: number): TiroKey {
    let isRefused = false;
    const client = new Client({
      transport: connections.transport(key),
      budget: new Budget(connections.windowFor(key), rateLimit, settings.ttl.reply, number !== undefined),
      breaker: new CircuitBreaker(log),
      onCall: (route, status) => {
        observer?.call(route, status);
        log.debug({ route, status }, "Called Tiro");
        const isRefusal = status === 401 || (status === 403 && route === "workspaces");
        if (isRefusal && !isRefused && number) {
          const why = status === 401 ? "it is wrong or revoked" : "it may not list its workspaces";
          log.warn({ key: number }, `Tiro refused API key ${number} of ${given.apiKeys.length}: ${why}`);
        }
        if (isRefusal || status === 200) isRefused = isRefusal;
      },
    });
    // What callers read with keys of their own is stored nowhere but here.
    const share =
      sharesMirrors && number !== undefined
        ? (wiki: TiroWiki): SharedMirror | undefined => sharing?.mirrorOf(wiki, key)
        : undefined;
    return new TiroKey(client, { ...settings, share }, [apiUrl, key], () => isRefused);
  }

  return {
    open,
    passOn: (hint) => sharing?.passOn(hint),
    close: async () => void (await Promise.all([connections.close(), sharing?.close()])),
  };
}
