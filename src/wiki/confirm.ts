// No text is served from a part that is known to be out of date, or that was read over --max-age ago. Whatever gives
// passages goes through here.
import { isGateError, isWikiError, WikiError } from "../errors.ts";
import type { Passage } from "../mirror/model.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Wiki } from "./wiki.ts";

const MAX_REMAKES = 3;
const RETRY_AFTER_SECONDS = 3;

export interface Confirmed<Value> {
  value: Value;
  /** The ids of the passages in `value` that must be left out. There are none unless a partial answer is wanted. */
  unconfirmed: ReadonlySet<number>;
}

/** Makes a value, has the source read again those of its passages that may not be served, and then makes it anew. */
export function confirmed<Value>(
  wiki: Wiki,
  make: () => Value,
  passagesOf: (value: Value) => Passage[],
  remakesLeft = MAX_REMAKES,
): Maybe<Confirmed<Value>> {
  const { reader, workspace } = wiki;
  const value = make();
  const ids = passagesOf(value).map(({ id }) => id);
  if (remakesLeft === 0) {
    const unconfirmed = new Set(ids.filter((passage) => !reader.has({ kind: "text", passage })));
    if (unconfirmed.size > 0 && !workspace.isPartial) throw stillChanging(wiki);
    return { value, unconfirmed };
  }
  const reads = ids
    .map((passage) => reader.ensure({ kind: "text", passage }))
    .filter((read) => read instanceof Promise);
  if (reads.length === 0) return { value, unconfirmed: new Set() };
  const allRead = Promise.all(workspace.isPartial ? reads.map((read) => read.catch(unlessRefusal)) : reads);
  return wiki.after(allRead, () => confirmed(wiki, make, passagesOf, remakesLeft - 1));
}

/** A partial answer does without a passage that cannot be read, but not without the right to read the wiki. */
function unlessRefusal(error: unknown): void {
  if (!isWikiError(error) || isGateError(error) || isWikiError(error, "UNAUTHENTICATED")) throw error;
}

function stillChanging({ mirror }: Wiki): WikiError {
  const [pagesTotal, left] = [mirror.pages.count(), mirror.work.count("page")];
  const advice = `Try again in ${RETRY_AFTER_SECONDS} s, or ask for workspace(partial: true).`;
  return new WikiError(`So much has changed that what was found could not all be read again. ${advice}`, {
    code: "WIKI_SYNCING",
    pagesDone: pagesTotal - left,
    pagesTotal,
    retryAfterSeconds: RETRY_AFTER_SECONDS,
  });
}
