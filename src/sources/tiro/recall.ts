import type { Maybe } from "../../primitives/maybe.ts";
import type { Recent } from "./recent-replies.ts";
import type { Answer } from "./rest/client.ts";
import { type Call, keyOf } from "./rest/routes.ts";
import type { RunParts } from "./run-parts.ts";

/**
 * A reply that is kept for `--fresh`. `take` writes what the mirror has a place for, and gives the rest. `variant`
 * tells apart two uses of one call. With `about`, a 404 is about that page.
 */
export function recall<Data, Value>(
  { wiki, run, holdings, fetcher }: RunParts,
  call: Call<Data>,
  variant: string,
  take: (answer: Answer<Data>) => Value,
  about?: string,
): Maybe<Recent<Value>> {
  const { recent, freshMs } = wiki.settings;
  const key = `${variant} ${keyOf(call)}`;
  const known = recent.get<Value>(wiki, key, holdings.horizon.replies);
  if (known) run.expireAt(known.sentAt + freshMs);
  return (
    known ??
    (about === undefined ? fetcher.send(call, 0) : fetcher.about(about, call)).then((answer) =>
      recent.put(wiki, key, { value: take(answer), sentAt: answer.sentAt }),
    )
  );
}
