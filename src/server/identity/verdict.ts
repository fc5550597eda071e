import type { Caller } from "../../config/options.ts";
import type { RequestContext } from "../../execution/context.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import { problem } from "../problem.ts";

export type Identity = { caller: Caller } & Pick<RequestContext, "expiresAt" | "identifyAgain">;

/** Tells who sent a request, or gives the reply that turns it away. */
export type Check = (request: Request) => Maybe<Identity | Response>;

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(\S+) *$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** The header that tells a client how to get a token that will do. */
export function challenge(parameters: Record<string, string> = {}): Record<string, string> {
  const pairs = Object.entries({ realm: "tiro-graph", ...parameters }).map(
    ([name, value]) => `${name}=${JSON.stringify(value)}`,
  );
  return { "www-authenticate": `Bearer ${pairs.join(", ")}` };
}

/** A 401, with `parameters` in its challenge. */
export function unauthenticated(message: string, parameters?: Record<string, string>): Response {
  return problem(401, "UNAUTHENTICATED", message, challenge(parameters));
}
