import { setTimeout as sleep } from "node:timers/promises";
import { createLocalJWKSet, errors, type JWTVerifyGetKey } from "jose";
import { request } from "undici";
import * as z from "zod";
import { agentFor } from "../../config/proxy.ts";
import type { Settings } from "../../config/settings.ts";
import { now } from "../../primitives/clock.ts";
import { isPrivateChannel } from "../../primitives/loopback.ts";

/** How long a key that the issuer has withdrawn may still be trusted. */
const MAX_AGE_MS = 300_000;
/** Anyone can send a token that names an unknown key, so the issuer is asked no more often than this. */
const PAUSE_MS = 1000;
const TIMEOUT_MS = 5000;
const MAX_REPLY_BYTES = 2 ** 20;

const discovery = z.object({ issuer: z.string(), jwks_uri: z.url() });
const keySet = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });

export class IssuerUnavailable extends Error {}

/**
 * An issuer's public keys. They are read again when they are old, and when a token names one that is not among them.
 * While the issuer is down the known keys stay in use, which jose's remote key set does not allow.
 */
export class IssuerKeys {
  readonly #issuer: string;
  readonly #settings: Settings;
  #known: JWTVerifyGetKey = createLocalJWKSet({ keys: [] });
  #readAt = -Infinity;
  #triedAt = -Infinity;
  #reading: Promise<void> | undefined;
  #isDown = false;

  constructor(issuer: string, settings: Settings) {
    this.#issuer = issuer;
    this.#settings = settings;
  }

  /** Until then, what these keys have verified need not be verified again. */
  get trustedUntil(): number {
    return this.#readAt + MAX_AGE_MS;
  }

  /** Rejects with `IssuerUnavailable` where only the issuer could say whether the token's key is its own. */
  readonly find: JWTVerifyGetKey = async (header, token) => {
    const renewal = now() > this.trustedUntil ? this.#read() : undefined;
    // Once the issuer is known to be down, a known key does not wait for the next try.
    if (!this.#isDown) await renewal;
    try {
      return await this.#known(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
    }
    await (renewal ?? this.#read());
    if (this.#isDown) throw new IssuerUnavailable();
    return this.#known(header, token);
  };

  /** For a token that no known key has signed. Rejects with `IssuerUnavailable` where the issuer is down. */
  async readAgain(): Promise<void> {
    await this.#read();
    if (this.#isDown) throw new IssuerUnavailable();
  }

  #read(): Promise<void> {
    this.#reading ??= sleep(Math.max(0, this.#triedAt + PAUSE_MS - now()))
      .then(() => this.#fetchKeys())
      .then(
        () => this.#report(),
        (error: Error) => this.#report(error),
      )
      .finally(() => {
        this.#triedAt = now();
        this.#reading = undefined;
      });
    return this.#reading;
  }

  async #fetchKeys(): Promise<void> {
    const url = `${this.#issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
    const { issuer, jwks_uri } = await this.#get(new URL(url), discovery);
    if (issuer !== this.#issuer) throw new Error(`it calls itself ${issuer}, and the setting must match that exactly`);
    if (!isPrivateChannel(new URL(jwks_uri))) throw new Error("its jwks_uri is not https");
    this.#known = createLocalJWKSet(await this.#get(new URL(jwks_uri), keySet));
    this.#readAt = now();
  }

  async #get<Data>(url: URL, shape: z.ZodType<Data>): Promise<Data> {
    const dispatcher = agentFor(url, this.#settings.proxy, MAX_REPLY_BYTES);
    try {
      const { statusCode, body } = await request(url, { dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const text = await body.text();
      if (statusCode !== 200) throw new Error(`${url} answered with HTTP ${statusCode}`);
      const { data } = shape.safeParse(JSON.parse(text));
      if (!data) throw new Error(`${url} is not what OpenID Connect specifies`);
      return data;
    } finally {
      await dispatcher.destroy();
    }
  }

  #report(error?: NodeJS.ErrnoException): void {
    const { log } = this.#settings;
    if (error && !this.#isDown) {
      const fields = { issuer: this.#issuer, cause: error.message || error.code };
      log.warn(fields, "The issuer's keys cannot be read; tokens under a key not yet known get HTTP 503");
    }
    if (!error && this.#isDown) log.info({ issuer: this.#issuer }, "The issuer's keys can be read again");
    this.#isDown = error !== undefined;
  }
}
