// The kinds of value that options have. No message repeats a value, since some of them are secrets.
import * as z from "zod";

/** What an `Authorization` header can carry. */
export const CREDENTIAL: RegExp = /^[!-~]+$/;

export const credential: z.ZodString = z
  .string("must be text")
  .regex(CREDENTIAL, "must be printable ASCII with no spaces");
export const path: z.ZodString = z.string("must be a path").min(1, "must be a path");
export const text: z.ZodString = z.string("must be text").min(1, "must not be empty");

export const proxyUrl: z.ZodString = url(
  "must be a proxy's http or https URL, with any password percent-encoded",
  (url) => /^https?:$/.test(url.protocol) && hasReadableLogin(url),
);

export function list<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item, "must be a list").default([]);
}

export function number(min: number, max: number): z.ZodNumber {
  const expected = `must be a number from ${min} to ${max}`;
  return z.number(expected).min(min, expected).max(max, expected);
}

export function whole(min: number, max: number): z.ZodNumber {
  const expected = `must be a whole number from ${min} to ${max}`;
  return z.number(expected).int(expected).min(min, expected).max(max, expected);
}

export function url(expected: string, fits: (url: URL) => boolean): z.ZodString {
  return z.string(expected).refine((text) => URL.canParse(text) && fits(new URL(text)), expected);
}

export function isPlainHttp(url: URL): boolean {
  return /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
}

/** Clients decode the name and the password in a URL, and throw on a stray `%`. */
export function hasReadableLogin({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}
