import { isGateError, isWikiError } from "../../errors.ts";
import { readReply } from "../../sources/tiro/rest/read-reply.ts";
import type { Call } from "../../sources/tiro/rest/routes.ts";
import type { Transport } from "../../sources/tiro/rest/transport.ts";

/** A note names fields, types, counts and statuses. It never holds a value of Tiro's, so it can go into a bug report. */
export interface Finding {
  verdict: "fine" | "gated" | "skipped" | "refused" | "failed" | "differs";
  note?: string;
}

export interface Trial<Data> extends Finding {
  status?: number;
  data?: Data;
}

export function isFault({ verdict }: Finding): boolean {
  return verdict === "refused" || verdict === "failed" || verdict === "differs";
}

/** Makes one call, with no retry. `check` may find a difference that the reply's shape alone does not show. */
export async function attempt<Data>(
  source: Transport,
  call: Call<Data>,
  check?: (data: Data) => string | false,
): Promise<Trial<Data>> {
  let status: number | undefined;
  try {
    const reply = await source.get(call.path, call.query, new AbortController().signal);
    status = reply.status;
    const data = readReply(call, reply);
    const difference = check?.(data);
    return difference ? { verdict: "differs", note: difference, status, data } : { verdict: "fine", status, data };
  } catch (error) {
    return { ...findingOf(error, status), status };
  }
}

function findingOf(error: unknown, status: number | undefined): Finding {
  if (!isWikiError(error)) throw error;
  const { message, extensions } = error;
  if (isGateError(error)) return { verdict: "gated", note: extensions.code };
  if (status === 401) return { verdict: "refused", note: "HTTP 401: the key is wrong or revoked" };
  if (status === 403) return { verdict: "refused", note: "HTTP 403: the key lacks the workspace or the scope" };
  if (status === 429) return { verdict: "failed", note: "HTTP 429: the key's budget is spent; try again in a minute" };
  if (extensions.code === "UPSTREAM_UNAVAILABLE") return { verdict: "failed", note: message };
  // Tiro's own words for a 400 may quote what was asked.
  const difference = extensions.code === "UPSTREAM_CONTRACT" && /as expected: (.*)\. Run/.exec(message)?.[1];
  return { verdict: "differs", note: difference || `HTTP ${status}` };
}
