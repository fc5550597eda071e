import * as z from "zod";
import { StartError } from "../errors.ts";
import type { Log } from "../primitives/log.ts";
import type { GatewayOptions } from "./options.ts";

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

/** What an `Authorization` header can carry. */
export const CREDENTIAL: RegExp = /^[!-~]+$/;

// No message below repeats a value, since some of them are secrets.
const credential = z.string("must be text").regex(CREDENTIAL, "must be printable ASCII with no spaces");
const list = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item, "must be a list").default([]);
const path = z.string("must be a path").min(1, "must be a path");

function number(min: number, max: number): z.ZodNumber {
  const expected = `must be a number from ${min} to ${max}`;
  return z.number(expected).min(min, expected).max(max, expected);
}

function whole(min: number, max: number): z.ZodNumber {
  const expected = `must be a whole number from ${min} to ${max}`;
  return z.number(expected).int(expected).min(min, expected).max(max, expected);
}

function url(expected: string, fits: (url: URL) => boolean): z.ZodString {
  return z.string(expected).refine((text) => URL.canParse(text) && fits(new URL(text)), expected);
}

const isPlainHttp = (url: URL): boolean =>
  /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;

function isRedis({ protocol, username, password, pathname }: URL): boolean {
  try {
    // ioredis decodes both, and throws on a stray `%`.
    decodeURIComponent(`${username}:${password}`);
  } catch {
    return false;
  }
  return /^rediss?:$/.test(protocol) && /^\/?\d*$/.test(pathname);
}

const HOST_NAME = "must be a host name, such as wiki.example.com";

const schema = z.strictObject({
  access: z.union(
    [z.enum(["local", "public", "passthrough"]), z.strictObject({ token: credential })],
    'must be "local", "public", "passthrough" or { token }',
  ),
  apiKeys: list(credential).transform((keys) => [...new Set(keys)]),
  apiUrl: url("must be an http or https URL with no credentials or query", isPlainHttp).default(DEFAULTS.apiUrl),
  notes: list(path),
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
  redisUrl: url("must be a redis:// or rediss:// URL, with any password percent-encoded", isRedis).optional(),
  freshSeconds: number(0, DAY_SECONDS).default(DEFAULTS.freshSeconds),
  maxAgeSeconds: number(0, 365 * DAY_SECONDS).default(DEFAULTS.maxAgeSeconds),
  staleIfErrorSeconds: number(0, 365 * DAY_SECONDS).default(DEFAULTS.staleIfErrorSeconds),
  sync: z.enum(["auto", "start", "off"], "must be auto, start or off").default(DEFAULTS.sync),
  dataDir: path.optional(),
  wholeNotes: z.boolean("must be true or false").optional(),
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

/** Unless the operator says so, whole notes are shown only to callers who own the data. */
export function showsWholeNotes(settings: Settings): boolean {
  const { wholeNotes, access, allowHosts } = settings;
  return (
    wholeNotes ??
    (access === "passthrough" || servesSample(settings) || (access === "local" && allowHosts.length === 0))
  );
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
    throw new StartError(
      path.length > 0 ? `${nameOf(String(path.findLast((key) => typeof key === "string")))} ${message}` : message,
    );
  }
  const settings = parsed.data;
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
  return settings;
}
