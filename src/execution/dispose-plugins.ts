import type { Plugin } from "graphql-yoga";
import type { Log } from "../primitives/log.ts";
import { logUnexpected } from "./use-masked-errors.ts";

/** Runs the user's disposal hooks, last plugin first as Yoga does. Each schema's own adapter would run them all again. */
export async function disposePlugins(plugins: readonly Plugin[], log: Log): Promise<void> {
  for (const plugin of plugins.toReversed() as (Plugin & Partial<Disposable & AsyncDisposable>)[]) {
    try {
      await plugin.onDispose?.();
      await plugin[Symbol.asyncDispose]?.();
      plugin[Symbol.dispose]?.();
    } catch (error) {
      logUnexpected(log, error);
    }
  }
}
