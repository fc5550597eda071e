/** What Tiro answered, before anything is known about its shape. */
export interface Reply {
  status: number;
  /** The body as a JSON value, or undefined where it was not JSON. */
  body: unknown;
  /** The body was too large to read. */
  isOversized?: boolean;
  /** The `Date` header. */
  date?: string;
  /** The `Retry-After` header. */
  retryAfter?: string;
}

/** Carries one key's calls to Tiro. */
export interface Transport {
  /**
   * `path` is what follows `/v1/external`, with its segments percent-encoded. `route` names the call in a trace;
   * without it the call is not traced. Rejects with `UPSTREAM_UNAVAILABLE` when no whole reply came.
   */
  get(path: string, query: URLSearchParams, signal: AbortSignal, route?: string): Promise<Reply>;
}
