/** A refusal in GraphQL's shape, so that a client finds the code where it looks for one. */
export function problem(status: number, code: string, message: string, headers: Record<string, string> = {}): Response {
  return Response.json(
    { errors: [{ message, extensions: { code } }] },
    { status, headers: { "cache-control": "no-store", ...headers } },
  );
}
