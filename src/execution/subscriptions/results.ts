import { type ExecutionResult, locatedError } from "graphql";
import { isGateError, isWikiError } from "../../errors.ts";
import { unlessAborted } from "../../primitives/waiting.ts";

/** The reason of a stream that ends with nothing more to say. */
export const OVER: unique symbol = Symbol("over");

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
        if (hasNews(result)) yield result;
        if (isShutOut(result)) return;
      }
    } catch (reason) {
      listener.abort(OVER);
      if (reason !== OVER) yield { errors: [locatedError(reason, undefined)] };
    } finally {
      listener.abort(OVER);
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
      listener.abort(OVER);
      return results.return(undefined);
    },
  };
}

/** A subscription's one field is null for an event that holds nothing for this listener. */
function hasNews({ data, errors }: ExecutionResult): boolean {
  return errors !== undefined || Object.values(data ?? {}).some((value) => value !== null);
}

function isShutOut({ errors = [] }: ExecutionResult): boolean {
  return errors.some(
    (error) => error.path?.length === 1 && (isGateError(error) || isWikiError(error, "UNAUTHENTICATED", "FORBIDDEN")),
  );
}
