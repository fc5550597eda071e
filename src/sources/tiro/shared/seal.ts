import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";

/** Replicas whose entries differ in shape must not meet, so raise this with any change to `entries.ts`. */
const VERSION = 1;
const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Hides values from whoever runs Redis, and keeps them from making any up. Only holders of the secret can do either. */
export class Seal {
  readonly #cipherKey: Buffer;
  readonly #nameKey: Buffer;

  /** Two seals open each other's values only if both `secret` and `scope` are the same. */
  constructor(secret: string, scope: unknown[]) {
    const salt = JSON.stringify([VERSION, ...scope]);
    const keys = Buffer.from(hkdfSync("sha256", secret, salt, "tiro-graph shared mirror", 64));
    this.#cipherKey = keys.subarray(0, 32);
    this.#nameKey = keys.subarray(32);
  }

  /** A name for Redis that tells nothing of `text`. */
  nameOf(text: string): string {
    return createHmac("sha256", this.#nameKey).update(text).digest("base64url").slice(0, 22);
  }

  /** The result opens only under the same `name`, so one entry cannot be passed off as another. */
  close(name: string, value: unknown): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#cipherKey, nonce).setAAD(Buffer.from(name));
    const body = [cipher.update(deflateRawSync(JSON.stringify(value))), cipher.final()];
    return Buffer.concat([nonce, cipher.getAuthTag(), ...body]);
  }

  /** Undefined for anything that `close` did not make. What it did make is this program's own, and needs no parsing. */
  open<Value>(name: string, sealed: Buffer): Value | undefined {
    try {
      const nonce = sealed.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, this.#cipherKey, nonce, { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(name)).setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const body = Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
      return JSON.parse(inflateRawSync(body).toString());
    } catch {
      return undefined;
    }
  }
}
