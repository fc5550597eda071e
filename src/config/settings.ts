import * as z from "zod";
import { StartError } from "../errors.ts";
import type { Log } from "../primitives/log.ts";
import { isTimeZone } from "../primitives/time-zone.ts";
import { access } from "./access.ts";
import type { GatewayOptions } from "./options.ts";
import { credential, hasReadableLogin, isPlainHttp, list, number, path, proxyUrl, url, whole } from "./values.ts";

export { CREDENTIAL } from "./values.ts";

const DAY_SECONDS = 86_400;

export const DEFAULTS = {
  apiUrl: "https://api.tiro.ooo",
  freshSeconds: 10,
  maxAgeSeconds: 3600,
  staleIfErrorSeconds: 0,
  sync: "auto",
  cacheMb: 256,
  rateLimit: 600,
  maxCalls: 300,
  timeoutSeconds: 30,
} as const;

const isRedis = (url: URL): boolean =>
  /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname) && hasReadableLogin(url);

const HOST_NAME = "must be a host name, such as wiki.example.com";
const PATTERN = "must be a pattern, as in .gitignore";
const MODEL = "must be a model's name, or a folder that holds one";

const ZONE = "must be an IANA time zone, such as Asia/Seoul or UTC";
const BASE_PATH = "must be a path, such as /wiki";

const schema = z.strictObject({
  access,
  apiKeys: list(credential).transform((keys) => [...new Set(keys)]),
  apiUrl: url("must be an http or https URL with no credentials or query", isPlainHttp).default(DEFAULTS.apiUrl),
  webhookSecret: credential.optional(),
  notes: list(path),
  ignore: list(z.string(PATTERN).regex(/\S/, PATTERN)),
  watch: z.boolean().default(true),
  operations: list(path),
  persistedOnly: z.boolean().default(false),
  cors: list(
    url(
      "must be an origin, such as https://app.example.com",
      (url) => isPlainHttp(url) && url.pathname === "/" && !url.host.includes("*"),
    ).transform((origin) => new URL(origin).origin),
  ),
  allowHosts: list(
    z
      .string(HOST_NAME)
      .refine((host) => !/[/*@?#]/.test(host) && URL.canParse(`http://${host}`), HOST_NAME)
      .transform((host) => new URL(`http://${host}`).hostname),
  ),
  loopback: z.boolean().default(false),
  publicUrl: url("must be an http or https URL with no credentials or query", isPlainHttp).optional(),
  basePath: z
    .string(BASE_PATH)
    .regex(/^(\/[\w~%@-][\w.~%@-]*)*\/?$/, BASE_PATH)
    .transform((path) => path.replace(/\/$/, ""))
    .default(""),
  plugins: list(z.custom<object>((plugin) => typeof plugin === "object" && plugin !== null, "must be Yoga plugins")),
  proxy: z
    .strictObject(
      { https: proxyUrl.optional(), http: proxyUrl.optional(), except: z.string("must be text").optional() },
      "must be { https, http, except }",
    )
    .default({}),
  accessLog: z
    .union(
      [z.boolean(), z.custom<Log["info"]>((write) => typeof write === "function")],
      "must be true, false or a function",
    )
    .default(false),
  redisUrl: url("must be a redis:// or rediss:// URL, with any password percent-encoded", isRedis).optional(),
  sharedMirror: z.boolean("must be true or false").default(true),
  freshSeconds: number(0, DAY_SECONDS).default(DEFAULTS.freshSeconds),
  maxAgeSeconds: number(0, 365 * DAY_SECONDS).default(DEFAULTS.maxAgeSeconds),
  staleIfErrorSeconds: number(0, 365 * DAY_SECONDS).default(DEFAULTS.staleIfErrorSeconds),
  sync: z.enum(["auto", "start", "off"], "must be auto, start or off").default(DEFAULTS.sync),
  dataDir: path.optional(),
  wholeNotes: z.boolean("must be true or false").optional(),
  topics: z.boolean("must be true or false").default(true),
  timeZone: z.string(ZONE).refine(isTimeZone, ZONE).optional(),
  embeddings: z.string(MODEL).trim().min(1, MODEL).optional(),
  embeddingsUrl: url("must be an http or https URL with no credentials or query", isPlainHttp).optional(),
  embeddingsApiKey: credential.optional(),
  cacheMb: number(0, 65_536).default(DEFAULTS.cacheMb),
  rateLimit: whole(1, 1e9).default(DEFAULTS.rateLimit),
  maxCalls: whole(1, 1e9).default(DEFAULTS.maxCalls),
  timeoutSeconds: number(0.001, DAY_SECONDS).default(DEFAULTS.timeoutSeconds),
  log: z
    .custom<Log>(
      (log) => ["debug", "info", "warn", "error"].every((level) => typeof Object(log)[level] === "function"),
      "must have debug, info, warn and error methods",
    )
    .default({
      debug: () => {},
      info: () => {},
      warn: (fields, message) => console.warn(`tiro-graph: ${message}`, fields),
      error: (fields, message) => console.error(`tiro-graph: ${message}`, fields),
    }),
});

export type Settings = z.output<typeof schema>;

export function servesSample({ access, apiKeys, notes }: Settings): boolean {
  return access !== "passthrough" && apiKeys.length === 0 && notes.length === 0;
}

/** Callers may bring Tiro keys of their own. */
export function takesCallersKeys({ access }: Settings): boolean {
  return access === "passthrough" || typeof access === "function";
}

export function mayCallTiro(settings: Settings): boolean {
  return takesCallersKeys(settings) || settings.apiKeys.length > 0;
}

/** Unless the operator says so, whole notes are shown only to callers who own the data. */
export function showsWholeNotes(settings: Settings): boolean {
  const { wholeNotes, access, allowHosts, publicUrl } = settings;
  const isOnlySample = servesSample(settings) && !mayCallTiro(settings);
  const isOnlyLocal = access === "local" && allowHosts.length === 0 && publicUrl === undefined;
  return wholeNotes ?? (access === "passthrough" || isOnlySample || isOnlyLocal);
}

/** Call it once nothing else can stop the start, so that a failed start is one line. */
export function announceSample(settings: Settings): void {
  if (!servesSample(settings)) return;
  settings.log.info({}, "No TIRO_API_KEY and no --notes, so this is the sample: a fictional company's wiki");
}

/** Checks the options, and fills in the defaults. `nameOf` gives an option's name as its user wrote it. */
export function readSettings(options: GatewayOptions, nameOf = (option: string): string => option): Settings {
  const parsed = schema.safeParse(options ?? {});
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
    const option = path.includes("tokens") ? "tokens" : path.findLast((key) => typeof key === "string");
    throw new StartError(option ? `${nameOf(option)} ${message}` : message);
  }
  const settings = parsed.data;
  // The default log drops all below a warning.
  if (settings.accessLog === true && !options.log) {
    settings.accessLog = (fields, message) => console.info(`tiro-graph: ${message}`, fields);
  }
  const held = (["apiKeys", "notes"] as const).find((option) => settings[option].length > 0);
  if (settings.access === "passthrough" && held) {
    throw new StartError(
      `${nameOf("passthrough")} holds no source of its own, so it cannot be combined with ${nameOf(held)}`,
    );
  }
  if (settings.access === "passthrough" && settings.dataDir !== undefined) {
    throw new StartError(
      `${nameOf("passthrough")} stores nothing of its callers, so it cannot be combined with ${nameOf("dataDir")}`,
    );
  }
  if (settings.embeddingsUrl !== undefined && settings.embeddings === undefined)
    throw new StartError(
      `${nameOf("embeddingsUrl")} needs ${nameOf("embeddings")}, the name of the model to ask it for`,
    );
  return settings;
}
