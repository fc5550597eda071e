import { Worker, type WorkerOptions } from "node:worker_threads";
import { PACKAGE_ROOT } from "./package-root.ts";

/** Starts one of the workers that the build leaves in `dist/`. The command and the library share them. */
export function startWorker(
  name: "cluster-worker" | "embedding-worker" | "folder-worker" | "packed-worker",
  options?: WorkerOptions,
): Worker {
  // The host's own flags, such as --inspect or --input-type, are not meant for this thread.
  return new Worker(new URL(`dist/${name}.js`, PACKAGE_ROOT), { ...options, execArgv: [] });
}
