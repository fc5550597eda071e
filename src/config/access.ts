import * as z from "zod";
import { isPrivateChannel } from "../primitives/loopback.ts";
import type { Identify } from "./options.ts";
import { credential, isPlainHttp, list, text, url } from "./values.ts";

const tokens = z
  .array(z.strictObject({ name: text, token: credential }))
  .min(1, "must hold at least one token")
  .refine((all) => new Set(all.map(({ token }) => token)).size === all.length, "must not hold a token twice");

/** One scope, as OAuth spells it (RFC 6749, section 3.3). */
export const SCOPE: RegExp = /^[!#-[\]-~]+$/;

const oidc = z.strictObject({
  issuer: url("must be an https URL, or an http one on loopback", (url) => isPlainHttp(url) && isPrivateChannel(url)),
  audience: text,
  require: list(z.strictObject({ claim: text, value: text })),
  scopes: list(
    z.string("must be text").regex(SCOPE, "takes one scope at a time, in ASCII with no space, quote or backslash"),
  ),
  clientId: text.optional(),
});

export type OidcSettings = z.output<typeof oidc>;

export const access = z.union(
  [
    z.enum(["local", "public", "passthrough"]),
    z.strictObject({ token: credential }),
    z.strictObject({ tokens }),
    z.strictObject({ oidc }),
    z.custom<Identify>((value) => typeof value === "function"),
  ],
  'must be "local", "public", "passthrough", { token }, { tokens: [{ name, token }] }, { oidc: { issuer, audience } } or a function',
);

export function oidcOf(given: z.output<typeof access>): OidcSettings | undefined {
  return typeof given === "object" && "oidc" in given ? given.oidc : undefined;
}
