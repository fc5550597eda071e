// The note routes lie outside the wiki and need a scope of their own. So a refusal there costs nothing else, and a failure
// there is no sign of an outage.
import { isGateError, isWikiError } from "../../../errors.ts";
import { LimitError } from "../../../notes/limits.ts";
import type { Client } from "../rest/client.ts";

export function isRefusal(error: unknown): boolean {
  return (
    isGateError(error) ||
    isWikiError(error, "FORBIDDEN", "NOT_FOUND", "BAD_USER_INPUT", "UPSTREAM_CONTRACT") ||
    error instanceof LimitError
  );
}

/** The route has failed, while Tiro as a whole has not. */
export function isFault(error: unknown, { breaker }: Client): boolean {
  return isWikiError(error, "UPSTREAM_UNAVAILABLE") && !breaker.isOpen;
}
