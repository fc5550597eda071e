import type { GatewayOptions } from "../config/options.ts";
import { readSettings, type Settings } from "../config/settings.ts";
import type { Flags } from "./flags.ts";
import { proxiesFrom } from "./proxy-variables.ts";

const NAMES: Record<string, string> = {
  access: "TIRO_GRAPH_TOKEN",
  token: "TIRO_GRAPH_TOKEN",
  tokens: "TIRO_GRAPH_TOKENS",
  issuer: "--oidc-issuer",
  audience: "--oidc-audience",
  scopes: "--oidc-scope",
  clientId: "--oidc-client-id",
  publicUrl: "--public-url",
  apiKeys: "TIRO_API_KEY",
  apiUrl: "TIRO_API_URL",
  redisUrl: "REDIS_URL",
  webhookSecret: "TIRO_WEBHOOK_SECRET",
  allowHosts: "--allow-host",
  freshSeconds: "--fresh",
  maxAgeSeconds: "--max-age",
  staleIfErrorSeconds: "--stale-if-error",
  dataDir: "--data",
  timeZone: "--time-zone",
  embeddingsUrl: "--embeddings-url",
  embeddingsApiKey: "EMBEDDINGS_API_KEY",
  cacheMb: "--cache-mb",
  rateLimit: "--rate-limit",
  maxCalls: "--max-calls",
  timeoutSeconds: "--timeout",
};

/** An empty variable, as a compose file or a settings block leaves one, is not set. */
export function fromEnvironment(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** Plain decimals only: `Number` alone would take "" for 0. */
export function toNumber(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  return /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
}

/** In the log's own format, but at any log level. */
function writeAccessEntry(fields: object, msg: string): void {
  process.stderr.write(`${JSON.stringify({ level: 30, time: Date.now(), ...fields, msg })}\n`);
}

/** The flags and the environment, checked once. An error names the flag or the variable. */
export function settingsFrom(flags: Flags, own: Partial<GatewayOptions>): Settings {
  const options: GatewayOptions = {
    access: "local",
    apiKeys: fromEnvironment("TIRO_API_KEY")
      ?.split(/\s*,\s*/)
      .filter((key, _, keys) => key || !keys.some(Boolean)),
    apiUrl: fromEnvironment("TIRO_API_URL"),
    redisUrl: fromEnvironment("REDIS_URL"),
    webhookSecret: fromEnvironment("TIRO_WEBHOOK_SECRET"),
    notes: flags.notes,
    ignore: flags.ignore,
    operations: flags.operations,
    persistedOnly: flags.persistedOnly,
    cors: flags.cors,
    allowHosts: flags.allowHost,
    publicUrl: flags.publicUrl,
    accessLog: flags.accessLog && writeAccessEntry,
    freshSeconds: toNumber(flags.fresh),
    maxAgeSeconds: toNumber(flags.maxAge),
    staleIfErrorSeconds: toNumber(flags.staleIfError),
    sync: flags.sync as GatewayOptions["sync"],
    dataDir: flags.data === false ? undefined : flags.data,
    wholeNotes: flags.wholeNotes,
    sharedMirror: flags.sharedMirror,
    topics: flags.topics,
    timeZone: flags.timeZone,
    embeddings: flags.embeddings,
    embeddingsUrl: flags.embeddingsUrl,
    embeddingsApiKey: flags.embeddingsUrl && fromEnvironment("EMBEDDINGS_API_KEY"),
    cacheMb: toNumber(flags.cacheMb),
    rateLimit: toNumber(flags.rateLimit),
    maxCalls: toNumber(flags.maxCalls),
    timeoutSeconds: toNumber(flags.timeout),
    ...own,
  };
  const settings = readSettings(options, (option) => NAMES[option] ?? `--${option}`);
  return { ...settings, proxy: proxiesFrom(fromEnvironment, settings) };
}
