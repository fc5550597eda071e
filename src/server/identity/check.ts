import * as z from "zod";
import type { Caller, Identify } from "../../config/options.ts";
import type { Settings } from "../../config/settings.ts";
import { credential, text } from "../../config/values.ts";
import type { Log } from "../../primitives/log.ts";
import { sha256 } from "../../primitives/sha256.ts";
import { problem } from "../problem.ts";
import { bearerOf, type Check, unauthenticated } from "./verdict.ts";

// Strict, because a misspelt `workspaces` would otherwise open every workspace.
const hostsCaller = z.strictObject({ id: text, apiKey: credential.optional(), workspaces: z.array(text).optional() });

/** The check of the gateway's access mode. */
export function createCheck(settings: Settings): Check {
  const { access, log } = settings;
  if (access === "passthrough") return (request) => ({ caller: { apiKey: bearerOf(request) } });
  if (typeof access === "string") return () => ({ caller: {} });
  if (typeof access === "function") return askHost(access, log);
  if ("token" in access) return matchTokens([access]);
  if ("tokens" in access) return matchTokens(access.tokens);
  let check: Check | undefined;
  const loading = import("./oidc.ts").then(({ createOidcCheck }) => {
    check = createOidcCheck(access.oidc, settings);
    return check;
  });
  return (request) => (check ? check(request) : loading.then((loaded) => loaded(request)));
}

/** Tokens are looked up by their hashes, so the time that it takes tells nothing about them. */
function matchTokens(tokens: { name?: string; token: string }[]): Check {
  const callers = new Map<string, Caller>(tokens.map(({ name, token }) => [sha256(token), { id: name }]));
  return (request) => {
    const caller = callers.get(sha256(bearerOf(request) ?? ""));
    return caller ? { caller } : unauthenticated("Send the gateway's token as `Authorization: Bearer <token>`.");
  };
}

function askHost(identify: Identify, log: Log): Check {
  async function callerOf(request: Request): Promise<Caller | null> {
    const { data, error } = hostsCaller.nullish().safeParse(await identify(request));
    if (!error) return data ?? null;
    const problems = error.issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim());
    log.error({ problems }, "The access function must return { id, apiKey?, workspaces? } or null");
    throw new TypeError("The access function returned something that is not a caller");
  }
  return async (given) => {
    const request = asPlatformRequest(given);
    if (!request) return problem(400, "BAD_REQUEST", "The request's method, address or headers are not valid.");
    const caller = await callerOf(request);
    return caller ? { caller, identifyAgain: () => callerOf(request) } : unauthenticated("Sign in first.");
  };
}

/** Under `handleNode` a request is of Yoga's lighter class, which a host's sign-in library may refuse. */
function asPlatformRequest(request: Request): Request | undefined {
  const { url, method, headers } = request;
  try {
    return request instanceof Request ? request : new Request(url, { method, headers: [...headers] });
  } catch {
    return undefined;
  }
}
