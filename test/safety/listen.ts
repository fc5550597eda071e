import { createClient } from "graphql-sse";
import { onTestFinished } from "vitest";

/** For `expect.poll`. It is less than the default `--fresh`, so a change that only a check would find comes too late. */
export const SOON = { timeout: 8000, interval: 20 };

/** Resolves once the stream is open, to a list that gains each event's whole result. */
export async function listen(url: string, query: string, headers: Record<string, string> = {}) {
  const heard = [];
  const client = createClient({ url: `${url}/graphql`, headers, retryAttempts: 0 });
  onTestFinished(client.dispose);
  await new Promise((connected, error) => {
    client.subscribe({ query }, { next: (result) => heard.push(result), error, complete: () => {} }, { connected });
  });
  return heard;
}

/** One list of all the events so far, joined. Throws an event's first error. */
export function allOf(heard, list: string) {
  return heard.flatMap(({ data, errors }) => {
    if (errors) throw new Error(errors[0].message);
    return data.wikiChanged[list];
  });
}
