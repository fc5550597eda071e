import type { Caller } from "../../config/options.ts";
import { WikiError } from "../../errors.ts";
import type { RequestContext } from "../context.ts";

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Ends the listener when the caller's token expires. */
export function endAtExpiry(listener: AbortController, { expiresAt }: RequestContext): void {
  if (expiresAt === undefined) return;
  const expire = (): void => listener.abort(signedOut("The token has expired. Subscribe again with a new one."));
  const timer = setTimeout(expire, Math.min(expiresAt - Date.now(), LONGEST_TIMER_MS)).unref();
  listener.signal.addEventListener("abort", () => clearTimeout(timer));
}

/** Who the subscriber is now. Throws if they may no longer hear of the workspaces that they subscribed to. */
export async function currentCaller(context: RequestContext, workspaces: string[]): Promise<Caller | undefined> {
  if (!context.identifyAgain) return context.caller;
  const caller = await context.identifyAgain();
  // The events come from the mirror of the key that subscribed, which another key may not read.
  if (!caller || caller.apiKey !== context.caller?.apiKey) throw signedOut("The caller's credentials no longer hold.");
  if (caller.workspaces && !workspaces.every((guid) => caller.workspaces?.includes(guid))) {
    throw new WikiError("The workspace is no longer within the caller's reach.", { code: "FORBIDDEN" });
  }
  return caller;
}

function signedOut(message: string): WikiError {
  return new WikiError(message, { code: "UNAUTHENTICATED" });
}
