import type { Plugin } from "graphql-yoga";
import type { Executor } from "./executor.ts";
import type { Runner } from "./runner.ts";

/** Answers each query with one run. */
export function useOperation(runner: Runner, execute: Executor): Plugin {
  return {
    onExecute: ({ setExecuteFn }) => setExecuteFn((args) => runner.execute(execute, args)),
  };
}
