// A thread's entry point. It lists, reads, links and writes one folder, on a connection of its own to the mirror.
import { once } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { Mirror } from "../../../mirror/mirror.ts";
import { StorageError } from "../../../mirror/storage/database.ts";
import { HotCache } from "../../../mirror/storage/hot-cache.ts";
import { openFile, openInSharedMemory } from "../../../mirror/storage/open.ts";
import { causeOf } from "../warnings.ts";
import { type Loaded, Loader } from "./loader.ts";
import type { Command, Job, Report } from "./messages.ts";

const FILES_PER_REPORT = 50;

const port = parentPort as MessagePort;
const send = (report: Report): void => port.postMessage(report);
let loader: Loader | undefined;

port.on("message", (command: Command) => {
  if (command.kind === "close") close();
  if (command.kind !== "load") return;
  load(command.job).then(
    (loaded) => send({ kind: "loaded", loaded }),
    (error) =>
      send({ kind: "failed", cause: causeOf(error), fault: error instanceof StorageError ? error.fault : undefined }),
  );
});

async function load({ database, stop, ...options }: Job): Promise<Loaded> {
  const open = database.isInMemory ? openInSharedMemory : openFile;
  loader ??= new Loader(new Mirror(open(database.location), new HotCache()));
  let hugeStamp: string | undefined;
  return loader.load({
    ...options,
    checkpoint: () => {
      if (Atomics.load(stop, 0)) throw new Error("The folder was closed");
    },
    onProgress: (done, total) => {
      if (done % FILES_PER_REPORT === 0 || done === total) send({ kind: "progress", done, total });
    },
    onFile: (stamp) => {
      if (stamp !== hugeStamp) send({ kind: "hugeFile", stamp });
      hugeStamp = stamp;
    },
    beforeWrite: async () => {
      send({ kind: "read" });
      await once(port, "message");
    },
  });
}

function close(): void {
  loader?.mirror.db.close();
  loader = undefined;
  send({ kind: "closed" });
}
