import { relative, sep } from "node:path";
import { isNoteFile, isSkipped } from "../parse/paths.ts";

interface WatchHandlers {
  /** Called once per burst of changes, and never while an earlier call is still running. It must not reject. */
  onChange: () => Promise<void>;
  /** Called when every later change is sure to be seen. */
  onReady: () => void;
  onError: (error: unknown) => void;
}

const QUIET_MS = 150;
/** A folder that never falls quiet, as during a long sync, is still read this often. */
const LONGEST_WAIT_MS = 800;

/** Watches the notes and folders under `root`, and returns the function that stops it. */
export async function watchFolder(
  root: string,
  { onChange, onReady, onError }: WatchHandlers,
): Promise<() => Promise<void>> {
  const { watch } = await import("chokidar");
  let timer: NodeJS.Timeout | undefined;
  let burstStart: number | undefined;
  let running = Promise.resolve();
  let isQueued = false;

  function changed(): void {
    burstStart ??= performance.now();
    clearTimeout(timer);
    timer = setTimeout(endBurst, Math.max(0, Math.min(QUIET_MS, burstStart + LONGEST_WAIT_MS - performance.now())));
  }

  function endBurst(): void {
    burstStart = undefined;
    if (isQueued) return;
    isQueued = true;
    running = running.then(() => {
      isQueued = false;
      return onChange();
    });
  }

  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    // Reading the folder reports these, by name.
    ignorePermissionErrors: true,
    ignored: (location, stats) =>
      isSkipped(relative(root, location).replaceAll(sep, "/")) || (stats?.isFile() === true && !isNoteFile(location)),
  });
  watcher.on("all", changed).on("error", onError);
  watcher.on("ready", () => {
    // This reading catches an edit made between the first one and the start of watching.
    running = running.then(onChange).then(onReady);
  });

  return async () => {
    const closing = watcher.close();
    clearTimeout(timer);
    await Promise.all([closing, running]);
  };
}
