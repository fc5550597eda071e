import { fileURLToPath } from "node:url";
import { CREDENTIAL, type Settings, servesSample } from "../config/settings.ts";
import { StartError } from "../errors.ts";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";
import { Account } from "../wiki/account.ts";
import { Cache } from "../wiki/cache/cache.ts";
import type { NotesFolder } from "./folder/folder.ts";
import { Keyring, type Lease } from "./keyring.ts";
import { Budget } from "./tiro/rest/budget.ts";
import { Client } from "./tiro/rest/client.ts";
import type { RouteName } from "./tiro/rest/routes.ts";

export interface SourceHooks {
  /** Told of every attempt to call Tiro. The status is undefined where no reply came. */
  observer?: { call(route: RouteName, status: number | undefined): void };
  /** Told as a folder's files are read for the first time. */
  onProgress?: (folder: string, done: number, total: number) => void;
}

/** All that the gateway reads from. A lease is the only way to an account, and so to anything cached. */
export interface Sources {
  readonly cache: Cache;
  lease(credential: string | undefined): Lease;
  accounts(): Account[];
  /** Every folder is loaded, and Tiro refuses no held key. */
  isReady(): boolean;
  close(): Promise<void>;
}

interface Tiro {
  open(key: string): Account;
  close(): Promise<void>;
}

export async function openSources(settings: Settings, hooks: SourceHooks): Promise<Sources> {
  const isPassthrough = settings.access === "passthrough";
  const usesTiro = isPassthrough || settings.apiKeys.length > 0;
  const cache = new Cache({
    freshMs: settings.freshSeconds * 1000,
    maxAgeMs: settings.maxAgeSeconds * 1000,
    maxBytes: Math.max(1, Math.floor(settings.cacheMb * 2 ** 20)),
  });
  const folders = servesSample(settings) ? [await openSampleFolder(settings)] : await openFolders(settings, hooks);
  const tiro = usesTiro ? await connectTiro(settings, cache, hooks) : undefined;
  const held = [
    ...(tiro ? settings.apiKeys.map(tiro.open) : []),
    ...folders.map((folder) => new Account(new Client(folder), cache)),
  ];
  const keyring = tiro && isPassthrough ? new Keyring(tiro.open) : undefined;
  const heldLease: Lease = { accounts: held, release: () => {} };
  const accounts = (): Account[] => keyring?.accounts ?? held;

  return {
    cache,
    accounts,
    isReady: () => true,
    lease: (credential) =>
      keyring && credential && CREDENTIAL.test(credential) ? keyring.lease(credential) : heldLease,
    close: async () => {
      for (const account of accounts()) account.close();
      await Promise.all([tiro?.close(), ...folders.map((folder) => folder.close())]);
    },
  };
}

// Each kind of source is loaded only where it is used: an agent waits for every import at each launch.

async function connectTiro(settings: Settings, cache: Cache, { observer }: SourceHooks): Promise<Tiro> {
  const { rateLimit, log } = settings;
  const connections = await (await import("./tiro/rest/connect.ts")).connect(settings);
  return {
    open: (key) => {
      const client = new Client(connections.transport(key), {
        budget: new Budget(connections.windowFor(key), rateLimit, cache.freshMs),
        onCall: (route, status) => {
          observer?.call(route, status);
          log.debug({ route, status }, "Called Tiro");
        },
      });
      return new Account(client, cache);
    },
    close: connections.close,
  };
}

async function openSampleFolder({ log }: Settings): Promise<NotesFolder> {
  const { openSample } = await import("./folder/sample.ts");
  return openSample(fileURLToPath(new URL("sample/Acme", PACKAGE_ROOT)), { log });
}

async function openFolders({ notes, watch, log }: Settings, { onProgress }: SourceHooks): Promise<NotesFolder[]> {
  const folders: NotesFolder[] = [];
  try {
    for (const dir of notes) {
      const { openFolder } = await import("./folder/folder.ts");
      const folder = await openFolder(dir, { log, watch, onProgress: (done, total) => onProgress?.(dir, done, total) });
      const twin = notes[folders.findIndex(({ guid }) => guid === folder.guid)];
      folders.push(folder);
      if (twin)
        throw new StartError(
          `The notes folders ${twin} and ${dir} would both be the workspace ${folder.guid}; rename one`,
        );
    }
    return folders;
  } catch (error) {
    await Promise.all(folders.map((folder) => folder.close()));
    throw error;
  }
}
