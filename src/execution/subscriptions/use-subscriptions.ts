import { createSourceEventStream, type ExecutionArgs, type ExecutionResult, locatedError } from "graphql";
import { isAsyncIterable, type Plugin } from "graphql-yoga";
import type { ExecutionContext } from "../context.ts";
import type { Executor } from "../executor.ts";
import { badRequest } from "../refusal.ts";
import type { Reporter } from "../reporter.ts";
import type { Runner } from "../runner.ts";
import { currentCaller, endAtExpiry } from "./access.ts";
import type { Listeners } from "./listeners.ts";
import { ENDED, resultsOf } from "./results.ts";

const TAKES_EVENTS = /text\/event-stream|(text|\*)\/\*/i;

interface Services {
  runner: Runner;
  reporter: Reporter;
  listeners: Listeners;
}

/** Subscribing only checks access. Each event is then executed as an operation of its own. */
export function useSubscriptions({ runner, reporter, listeners }: Services, execute: Executor): Plugin {
  async function subscribe(args: ExecutionArgs): Promise<AsyncIterable<ExecutionResult> | ExecutionResult> {
    const context = args.contextValue as ExecutionContext;
    const { headers, signal } = context.request;
    if (!TAKES_EVENTS.test(headers.get("accept") ?? "*/*")) {
      throw badRequest("A subscription needs a request to /graphql with `Accept: text/event-stream`.");
    }
    let listener: AbortController | undefined;
    const leave = (): void => listener?.abort(ENDED);
    try {
      listener = listeners.add();
      signal.addEventListener("abort", leave, { signal: listener.signal });
      if (signal.aborted) leave();
      else endAtExpiry(listener, context);
      const events = await runner.withRun(context, () => createSourceEventStream(args));
      if (!isAsyncIterable(events)) throw events.errors?.[0];
      const workspaces = [...(context.run?.workspaces ?? [])];
      return resultsOf(events[Symbol.asyncIterator](), (event) => answer(args, event, workspaces), listener);
    } catch (error) {
      leave();
      // Clients take any other status for a network fault, and retry without showing the error.
      return { errors: [locatedError(error, undefined)], extensions: { http: { status: 200 } } };
    }
  }

  async function answer(args: ExecutionArgs, event: unknown, workspaces: string[]): Promise<ExecutionResult> {
    const subscribed = args.contextValue as ExecutionContext;
    await listeners.waitInQueue();
    // `no-cache` holds for subscribing alone. An event follows a check, so the mirror is fresh.
    const context = { ...subscribed, caller: await currentCaller(subscribed, workspaces), readsThrough: false };
    return reporter.around(context, async () => {
      const result = await runner.execute(execute, { ...args, rootValue: event, contextValue: context });
      reporter.ended(context, result);
      return result;
    });
  }

  return { onSubscribe: ({ setSubscribeFn }) => setSubscribeFn(subscribe) };
}
