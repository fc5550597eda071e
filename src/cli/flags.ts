import { type Command, Option } from "commander";
import { DEFAULTS } from "../config/settings.ts";

/** As commander gives them. Numbers are still text. */
export interface Flags {
  notes?: string[];
  ignore?: string[];
  operations?: string[];
  persistedOnly?: boolean;
  fresh?: string;
  maxAge?: string;
  staleIfError?: string;
  sync?: string;
  /** False for `--no-data`. */
  data?: string | false;
  wholeNotes?: boolean;
  sharedMirror?: boolean;
  topics?: boolean;
  timeZone?: string;
  embeddings?: string;
  embeddingsUrl?: string;
  cacheMb?: string;
  rateLimit?: string;
  maxCalls?: string;
  timeout?: string;
  logLevel?: string;
  port?: string;
  host?: string;
  passthrough?: boolean;
  public?: boolean;
  oidcIssuer?: string;
  oidcAudience?: string;
  oidcRequire?: string[];
  oidcScope?: string[];
  oidcClientId?: string;
  publicUrl?: string;
  accessLog?: boolean;
  cors?: string[];
  allowHost?: string[];
  variables?: string;
  workspace?: string;
  since?: string;
  until?: string;
  maxChars?: string;
  json?: boolean;
}

const EXPORT_FORMATS = ["graphml", "gexf", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const ENVIRONMENT_HELP: string = `
Environment:
  TIRO_API_KEY         one Tiro API key, or several separated by commas
  TIRO_API_URL         Tiro's address (default: ${DEFAULTS.apiUrl})
  TIRO_WEBHOOK_SECRET  turns on POST /webhooks/tiro, for events with this secret
  TIRO_GRAPH_TOKEN     the bearer token that callers of serve must present
  TIRO_GRAPH_TOKENS    several such tokens, as name:token,name:token
  EMBEDDINGS_API_KEY   the bearer token for --embeddings-url
  REDIS_URL            shares each key's call budget and sync between replicas
  HTTPS_PROXY          the proxy for Tiro, the issuer and --embeddings-url; also HTTP_PROXY and NO_PROXY
  OTEL_*               OpenTelemetry's variables; OTEL_EXPORTER_OTLP_ENDPOINT turns traces on

With no key and no --notes, it serves a fictional sample.`;

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withSourceFlags(command: Command): Command {
  return command
    .option("--notes <dir>", "a folder of Markdown, Word, PDF, HTML, text or transcripts; repeatable", repeated)
    .option("--ignore <pattern>", "leave these files of --notes out, as in .gitignore; repeatable", repeated)
    .option(
      "--fresh <seconds>",
      `how old the last check for changes may be; 0 caches nothing (default: ${DEFAULTS.freshSeconds})`,
    )
    .option("--max-age <seconds>", `how long a read from Tiro is served (default: ${DEFAULTS.maxAgeSeconds})`)
    .option(
      "--stale-if-error <seconds>",
      `for how long the mirror is served while Tiro is down (default: ${DEFAULTS.staleIfErrorSeconds})`,
    )
    .option("--sync <mode>", `when a whole wiki is read from Tiro: auto, start or off (default: ${DEFAULTS.sync})`)
    .option("--data <dir>", "keep the mirrors in files there (default: the user's cache folder; for serve, memory)")
    .option("--no-data", "keep the mirrors in memory")
    .option("--whole-notes", "serve all of a note (default, except on a gateway that others share)")
    .option("--no-whole-notes", "serve only the paragraphs that name a page")
    .option("--no-topics", "make no pages for what a folder's meetings keep returning to")
    .option("--time-zone <name>", "the zone that gives a UTC time its day, such as Asia/Seoul (default: the machine's)")
    .option("--no-shared-mirror", "with REDIS_URL, share only the call budget, and keep no wiki text there")
    .option("--cache-mb <n>", `the memory for Tiro's mirrors (default: ${DEFAULTS.cacheMb})`)
    .option("--rate-limit <n>", `calls per key in any 60 seconds (default: ${DEFAULTS.rateLimit})`)
    .option("--max-calls <n>", `calls to Tiro that one operation may cause (default: ${DEFAULTS.maxCalls})`)
    .option("--timeout <seconds>", `time for one operation (default: ${DEFAULTS.timeoutSeconds})`)
    .option(
      "--log-level <level>",
      "debug, info, warn, error or silent (default: LOG_LEVEL, or warn; info for serve and mcp)",
    );
}

export function withEmbeddingFlags(command: Command): Command {
  return command
    .option("--embeddings <model>", "answer questions by meaning too, with this model: a hub name or a folder")
    .option("--embeddings-url <url>", "have this OpenAI-compatible endpoint run the model; wiki text is sent there");
}

export function withToolFlags(command: Command): Command {
  return command
    .option(
      "--operations <path>",
      "more persisted queries: a folder of .graphql files, or a manifest; repeatable",
      repeated,
    )
    .option("--persisted-only", "refuse any document that is not persisted");
}

export function withExportFlags(command: Command): Command {
  return command
    .addOption(new Option("--format <name>", "the file format").choices(EXPORT_FORMATS).makeOptionMandatory())
    .option("--workspace <guid>", "the workspace, by guid or name (default: the first source's default one)");
}

export function withServerFlags(command: Command): Command {
  return command
    .option("--port <n>", "0 takes a free one (default: PORT, or 4000)")
    .option("--host <address>", "where to listen (default: HOST, or 127.0.0.1)")
    .option("--passthrough", "hold no key: each caller's bearer token goes to Tiro")
    .option("--public", "serve beyond loopback with no token")
    .option("--oidc-issuer <url>", "admit the bearers of a JWT from this OpenID Connect issuer")
    .option("--oidc-audience <aud>", "the audience that those tokens must have")
    .option("--oidc-require <claim=value>", "admit only tokens with this claim; repeatable", repeated)
    .option("--oidc-scope <scope>", "a scope that clients ask the issuer for; repeatable", repeated)
    .option("--oidc-client-id <id>", "the public client as which the explorer signs in")
    .option("--public-url <url>", "the address at which callers reach the gateway")
    .option("--access-log", "write a JSON line to stderr for each operation")
    .option("--cors <origin>", "let this origin's pages call the gateway; repeatable", repeated)
    .option("--allow-host <name>", "accept this Host on loopback, for a reverse proxy; repeatable", repeated);
}
