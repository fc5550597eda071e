import type { Log } from "./log.ts";

/** Who may call the gateway. */
export type Access =
  /** Anyone who can reach it on loopback. Requests with a foreign `Host` or `Origin` are refused. */
  | "local"
  /** Anyone at all. */
  | "public"
  /** It holds no key. Each caller's bearer token goes to Tiro. */
  | "passthrough"
  /** Whoever presents this bearer token. */
  | { token: string };

/** With neither `apiKeys` nor `notes`, the gateway serves its fictional sample. It reads no environment variable. */
export interface GatewayOptions {
  access: Access;
  /** Tiro API keys, each `{id}.{secret}`. A workspace belongs to the first that lists it. */
  apiKeys?: string[];
  /** Default `https://api.tiro.ooo`. */
  apiUrl?: string;
  /** Folders of Markdown notes, each served as a workspace. */
  notes?: string[];
  /** Follow changes to `notes`. Default true. */
  watch?: boolean;
  /** More persisted queries: folders of `.graphql` files, or manifests. */
  operations?: string[];
  /** Refuse any document that is not persisted. */
  persistedOnly?: boolean;
  /** Origins whose pages may call the gateway. */
  cors?: string[];
  /** Host names to accept beside the local ones, such as a reverse proxy's. */
  allowHosts?: string[];
  /** The server listens on loopback, so check `Host` and `Origin`. Always so for `access: "local"`. */
  loopback?: boolean;
  /** Shares each key's call budget between replicas. */
  redisUrl?: string;
  /** How old the last check for changes may be. Default 10; 0 turns off caching between requests. */
  freshSeconds?: number;
  /** How long anything is kept. Default 3600. */
  maxAgeSeconds?: number;
  /** How much is kept, across all keys. Default 64. */
  cacheMb?: number;
  /** Calls per key in any 60 seconds. Default 600. */
  rateLimit?: number;
  /** Upstream calls that one operation may cause. Default 300. */
  maxCalls?: number;
  /** For one operation. Default 30. */
  timeoutSeconds?: number;
  /** Default: warnings and errors, to the console. */
  log?: Log;
}

export interface Gateway {
  /** Answers `/graphql`, `/mcp`, `/health`, `/metrics` and the explorer at `/`. It needs no `this`. */
  fetch(request: Request): Promise<Response>;
  /** Stops background work and watchers, and closes connections. */
  close(): Promise<void>;
}
