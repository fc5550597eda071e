import type { FormattedExecutionResult } from "graphql";

const CODES: Record<number, string> = { 401: "UNAUTHENTICATED", 403: "FORBIDDEN", 404: "NOT_FOUND" };

/** The result in one of the pipeline's replies. A user's plugin may end a request with any other reply, which becomes an error. */
export async function readResult(reply: Response): Promise<FormattedExecutionResult> {
  const body = Object(await reply.json().catch(() => undefined));
  if ("data" in body || Array.isArray(body.errors)) return body;
  const { status } = reply;
  const code = CODES[status] ?? (status >= 400 && status < 500 ? "BAD_REQUEST" : "INTERNAL_SERVER_ERROR");
  return {
    errors: [{ message: `A plugin of the gateway ended the request with HTTP ${status}.`, extensions: { code } }],
  };
}
