import { decodeProtectedHeader, errors, type JWTPayload, type JWTVerifyOptions, jwtVerify } from "jose";
import type { IssuerKeys } from "./issuer-keys.ts";

/** A token's claims, once one of the issuer's keys has verified it. */
export async function verifiedClaims(token: string, keys: IssuerKeys, options: JWTVerifyOptions): Promise<JWTPayload> {
  try {
    return await underKnownKeys(token, keys, options);
  } catch (error) {
    // Where a token names no key, a signature that fails is the only sign that the keys have rotated.
    if (!(error instanceof errors.JWSSignatureVerificationFailed) || decodeProtectedHeader(token).kid) throw error;
  }
  await keys.readAgain();
  return underKnownKeys(token, keys, options);
}

/** A token that names no key may fit several, and each is tried. */
async function underKnownKeys(token: string, keys: IssuerKeys, options: JWTVerifyOptions): Promise<JWTPayload> {
  try {
    return (await jwtVerify(token, keys.find, options)).payload;
  } catch (error) {
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
    for await (const key of error) {
      try {
        return (await jwtVerify(token, key, options)).payload;
      } catch (fault) {
        if (!(fault instanceof errors.JWSSignatureVerificationFailed)) throw fault;
      }
    }
    throw new errors.JWSSignatureVerificationFailed();
  }
}
