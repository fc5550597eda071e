import { CREDENTIAL, mayCallTiro, type Settings, servesSample, takesCallersKeys } from "../config/settings.ts";
import { StartError } from "../errors.ts";
import { Mirrors } from "../mirror/mirrors.ts";
import { DataFolder } from "../mirror/storage/data-folder.ts";
import { TimeZone } from "../primitives/time-zone.ts";
import type { Indexer } from "./embeddings/indexer.ts";
import { Keyring } from "./keyring.ts";
import { Run } from "./run.ts";
import type { Source } from "./source.ts";
import type { TiroKey } from "./tiro/key.ts";
import type { Hint } from "./tiro/notes/hints.ts";
import type { RouteName } from "./tiro/rest/routes.ts";

export interface SourceHooks {
  /** Told of every attempt to call Tiro. The status is undefined where no reply came. */
  observer?: { call(route: RouteName, status: number | undefined): void };
  /** Told as a folder's files are read for the first time. */
  onProgress?: (folder: string, done: number, total: number) => void;
}

/** All that the gateway reads from. A mirror can be reached only through its source. */
export interface Sources {
  readonly mirrors: Mirrors;
  /** Present where questions are answered by meaning too. */
  readonly indexer: Indexer | undefined;
  /** The sources that the run's caller reaches, in order. None where it had to bring a key and did not. */
  reachedBy(run: Run): readonly Source[];
  /** Every Tiro key in use. */
  keys(): TiroKey[];
  /** Tells every key's mirrors, here and in the other replicas, that a note may have changed. */
  takeHint(hint: Hint): void;
  /** Every folder is loaded, and Tiro refuses no held key. */
  isReady(): Promise<boolean>;
  close(): Promise<void>;
}

/** Throws a `StartError` for a folder that cannot be used. What the folders hold is read in the background. */
export async function openSources(settings: Settings, { observer, onProgress }: SourceHooks): Promise<Sources> {
  const { apiKeys, notes, cacheMb, embeddings, log } = settings;
  const mirrors = new Mirrors(openDataFolder(settings), cacheMb * 2 ** 20, log, new TimeZone(settings.timeZone));

  // Each kind of source is loaded only where it is used: an agent waits for every import at each launch.
  const indexer =
    embeddings === undefined
      ? undefined
      : await (await import("./embeddings/open.ts")).openIndexer(embeddings, settings);
  const folders =
    servesSample(settings) || notes.length > 0
      ? (await import("./folder/open.ts")).openFolders(settings, mirrors, indexer, onProgress)
      : [];
  let keys = (): TiroKey[] => [];
  const takeHint = (hint: Hint): void => {
    for (const key of keys()) key.takeHint(hint);
  };
  const tiro = mayCallTiro(settings)
    ? await (await import("./tiro/open.ts")).connectTiro(settings, mirrors, takeHint, observer)
    : undefined;
  const heldKeys = new Map(tiro && apiKeys.map((key, index) => [key, tiro.open(key, index + 1)]));
  const held: Source[] = [...heldKeys.values(), ...folders];
  const keyring = tiro && takesCallersKeys(settings) ? new Keyring((key) => tiro.open(key)) : undefined;
  keys = (): TiroKey[] => [...heldKeys.values(), ...(keyring?.sources ?? [])];
  if (settings.sync === "start") void inBackground(settings, (run) => startSyncs([...heldKeys.values()], run));

  return {
    mirrors,
    indexer,
    keys,
    takeHint: (hint) => {
      takeHint(hint);
      tiro?.passOn(hint);
    },
    reachedBy: (run) => {
      const { apiKey } = run.caller;
      if (apiKey === undefined) return held;
      return keyring && CREDENTIAL.test(apiKey) ? [heldKeys.get(apiKey) ?? keyring.sourceFor(apiKey, run)] : [];
    },
    isReady: async () => (await Promise.all(held.map((one) => one.isReady()))).every(Boolean),
    close: async () => {
      await Promise.all([...keys(), ...folders, indexer?.embedder].map((part) => part?.close()));
      await tiro?.close();
    },
  };
}

function openDataFolder({ dataDir }: Settings): DataFolder | undefined {
  try {
    return dataDir === undefined ? undefined : new DataFolder(dataDir);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = code === "EEXIST" || code === "ENOTDIR" ? "is not a folder" : `cannot be written (${code})`;
    throw new StartError(`The data folder ${dataDir} ${problem}`);
  }
}

/** A run that serves no request. */
export async function inBackground<Result>(settings: Settings, work: (run: Run) => Promise<Result>): Promise<Result> {
  const limits = {
    maxCalls: Infinity,
    timeoutMs: settings.timeoutSeconds * 1000,
    freshMs: Math.max(1000, settings.freshSeconds * 1000),
  };
  const run = new Run(limits, { request: new AbortController() });
  try {
    return await work(run);
  } finally {
    run.end();
  }
}

/** Under `--sync start`, opening a wiki starts its sync. One that fails here starts when it is first asked for. */
async function startSyncs(keys: TiroKey[], run: Run): Promise<void> {
  const claimed = new Set<string>();
  for (const key of keys) {
    await key.refresh(run);
    const own = key.lastListed.filter(
      ({ guid, isWikiEnabled }) => isWikiEnabled && !claimed.has(guid) && claimed.add(guid),
    );
    await Promise.allSettled(own.map(async ({ guid }) => key.open(guid, run)));
  }
}
