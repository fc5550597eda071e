import { type ExecutionResult, locatedError } from "graphql";
import { isGateError, isWikiError } from "../../errors.ts";
import { unlessAborted } from "../../primitives/waiting.ts";

/** The abort reason of a stream that ends with no error. */
export const ENDED: unique symbol = Symbol("ended");

/**
 * A subscription's results. Aborting `listener` releases `events` at once, whether or not anyone is reading, and its
 * reason becomes the last result. So does an error from `events` or `answer`.
 */
export function resultsOf(
  events: AsyncIterator<unknown>,
  answer: (event: unknown) => Promise<ExecutionResult>,
  listener: AbortController,
): AsyncIterableIterator<ExecutionResult> {
  const { signal } = listener;
  const release = (): void => void events.return?.().catch(() => {});
  if (signal.aborted) release();
  else signal.addEventListener("abort", release);

  async function* generate(): AsyncGenerator<ExecutionResult> {
    try {
      for (;;) {
        signal.throwIfAborted();
        const event = await unlessAborted(events.next(), signal);
        if (event.done) return;
        const result = await unlessAborted(answer(event.value), signal);
        if (hasContent(result)) yield result;
        if (isAccessDenied(result)) return;
      }
    } catch (reason) {
      listener.abort(ENDED);
      if (reason !== ENDED) yield { errors: [locatedError(reason, undefined)] };
    } finally {
      listener.abort(ENDED);
    }
  }

  const results = generate();
  return {
    [Symbol.asyncIterator](): AsyncIterableIterator<ExecutionResult> {
      return this;
    },
    next: () => results.next(),
    // A generator's own `return` would wait for the next event.
    return: () => {
      listener.abort(ENDED);
      return results.return(undefined);
    },
  };
}

/** A subscription's one field is null for an event that holds nothing for this listener. */
function hasContent({ data, errors }: ExecutionResult): boolean {
  return errors !== undefined || Object.values(data ?? {}).some((value) => value !== null);
}

function isAccessDenied({ errors = [] }: ExecutionResult): boolean {
  return errors.some(
    (error) => error.path?.length === 1 && (isGateError(error) || isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN")),
  );
}
