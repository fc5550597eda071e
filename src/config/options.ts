import type { Log } from "../primitives/log.ts";

/** Who sent a request. */
export interface Caller {
  /** Callers with ids share a key's budget fairly, and the access log names them. */
  id?: string;
  /** The caller reads through this Tiro key alone. */
  apiKey?: string;
  /** The guids of the only workspaces that the caller may read. */
  workspaces?: readonly string[];
}

/** Tells who sent a request, from its URL and headers. Null turns it away with HTTP 401. */
export type Identify = (
  request: Request,
) => (Caller & { id: string }) | null | Promise<(Caller & { id: string }) | null>;

/** An OpenID Connect issuer, whose access tokens are JWTs. */
export interface Oidc {
  /** Exactly as the tokens' `iss` has it. It must be https, unless it is on loopback. */
  issuer: string;
  /** What the tokens' `aud` must hold. */
  audience: string;
  /** Claims that must all have, or list, a value. Other callers get HTTP 403. */
  require?: { claim: string; value: string }[];
  /** What MCP clients and the explorer ask the issuer for. By default, the scopes in `require`. */
  scopes?: string[];
  /** The public client as which the explorer signs in. */
  clientId?: string;
}

/** The proxies through which Tiro, an issuer and `embeddingsUrl` are reached. Loopback never is. */
export interface Proxies {
  /** The proxy's URL for https addresses. */
  https?: string;
  /** The proxy's URL for http addresses. */
  http?: string;
  /** Hosts to reach directly, written as for `NO_PROXY`. */
  except?: string;
}

/** Who may call the gateway. */
export type Access =
  /** Anyone who can reach it on loopback. Requests with a foreign `Host` or `Origin` are refused. */
  | "local"
  /** Anyone at all. */
  | "public"
  /** It holds no key. Each caller's bearer token goes to Tiro. */
  | "passthrough"
  /** Whoever presents this bearer token. */
  | { token: string }
  /** Whoever presents one of these, under its name. Two may share a name, while one replaces the other. */
  | { tokens: { name: string; token: string }[] }
  /** Whoever presents an access token from this issuer. */
  | { oidc: Oidc }
  /** Whoever your function says. */
  | Identify;

/** With neither `apiKeys` nor `notes`, the gateway serves its fictional sample. It reads no environment variable. */
export interface GatewayOptions {
  access: Access;
  /** Tiro API keys, each `{id}.{secret}`. A workspace belongs to the first that lists it. */
  apiKeys?: string[];
  /** Default `https://api.tiro.ooo`. */
  apiUrl?: string;
  /** With it, `POST /webhooks/tiro` takes the events that Tiro sends with this secret. */
  webhookSecret?: string;
  /** Folders of notes (Markdown, Word, PDF, HTML, text or transcripts), each served as a workspace. */
  notes?: string[];
  /** Files in `notes` to leave out, as patterns like those of `.gitignore`. */
  ignore?: string[];
  /** Watch `notes` and `operations` for changes. Default true. Without it, `notes` are checked after `freshSeconds`. */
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
  /** The address at which callers reach the gateway, for OIDC's metadata. Its host and its origin are accepted. */
  publicUrl?: string;
  /** The path under which the gateway is mounted, such as `/wiki`. */
  basePath?: string;
  /**
   * GraphQL Yoga plugins, which see every operation over GraphQL and MCP. With any, the response cache is off. They are
   * typed loosely here, so that these types need none of Yoga's.
   */
  plugins?: object[];
  proxy?: Proxies;
  /** Writes an entry for each operation: to this function, or with `true` to `log.info`. */
  accessLog?: boolean | Log["info"];
  /** Shares each key's call budget between replicas, and its sync. Redis then holds the wikis' text, encrypted. */
  redisUrl?: string;
  /** With false, each replica syncs by itself, and Redis holds only the budget. Default true. */
  sharedMirror?: boolean;
  /** How old the last check for changes may be. Default 10; 0 turns off caching between requests. */
  freshSeconds?: number;
  /** How long what was read from Tiro is served before it is read again. Default 3600. */
  maxAgeSeconds?: number;
  /** For how long the mirror is served while Tiro is down. Default 0. */
  staleIfErrorSeconds?: number;
  /** When a workspace is read whole from Tiro: once that is needed (`auto`, the default), at the `start`, or never. */
  sync?: "auto" | "start" | "off";
  /** Keeps the mirrors in files there, so that they outlast a restart. Default: in memory. */
  dataDir?: string;
  /**
   * Serve all of a note, and not only its paragraphs that name a page. Default true for `"passthrough"`, for `"local"`
   * with no `allowHosts` or `publicUrl`, and for the sample, unless `access` is a function.
   */
  wholeNotes?: boolean;
  /** With whole notes, make pages for what a folder's meetings keep returning to. Default true. */
  topics?: boolean;
  /** An IANA name, such as `Asia/Seoul`. A time that is marked as UTC falls on its day there. Default: the machine's. */
  timeZone?: string;
  /**
   * Answers questions by meaning too, with this model: a name on the Hugging Face hub, a folder, or a model of
   * `embeddingsUrl`. Without that URL it needs the package `@huggingface/transformers`.
   */
  embeddings?: string;
  /** An OpenAI-compatible endpoint that runs the model. The wikis' text and the questions are sent there. */
  embeddingsUrl?: string;
  /** The bearer token for `embeddingsUrl`. */
  embeddingsApiKey?: string;
  /** The memory for Tiro's mirrors, across all keys. Default 256. */
  cacheMb?: number;
  /** Calls per key in any 60 seconds. Default 600. */
  rateLimit?: number;
  /** Calls to Tiro that one operation may cause. Default 300. */
  maxCalls?: number;
  /** For one operation. Default 30. */
  timeoutSeconds?: number;
  /** Default: warnings and errors, to the console. */
  log?: Log;
}

/** An `IncomingMessage` of `node:http`. It is described by its shape, so that these types need no `@types/node`. */
export interface NodeRequest {
  readonly headers: object;
  readonly readableEnded: boolean;
}

/** A `ServerResponse` of `node:http`. */
export interface NodeResponse {
  statusCode: number;
  end(): unknown;
}

export interface Gateway {
  /** Answers every route of `tiro-graph serve`, under `basePath`. It needs no `this`, and nor does `handleNode`. */
  fetch(request: Request): Promise<Response>;
  /** The same for `node:http`, Express and Fastify. It also takes a body that Express's parser has left as `body`. */
  handleNode(request: NodeRequest, response: NodeResponse): Promise<void>;
  /** Stops background work, watchers and workers, and closes connections. */
  close(): Promise<void>;
}
