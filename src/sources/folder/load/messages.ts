// What the thread that answers queries and a folder's worker say to each other. The worker speaks only in answer.
import type { Fault } from "../../../mirror/storage/database.ts";
import type { Loaded, LoadOptions } from "./loader.ts";

export interface Job
  extends Pick<
    LoadOptions,
    "dir" | "ignore" | "name" | "workspaceGuid" | "wholeNotes" | "topics" | "tooLarge" | "time"
  > {
  /** The mirror's database. */
  database: { location: string; isInMemory: boolean };
  /** Shared memory, since a worker that is busy reads no messages. It stops soon after this holds 1. */
  stop: Int32Array;
}

export type Command = { kind: "load"; job: Job } | { kind: "write" } | { kind: "close" };

export type Report =
  | { kind: "progress"; done: number; total: number }
  /** Work on a huge file has begun or, with no stamp, has ended. */
  | { kind: "hugeFile"; stamp: string | undefined }
  /** The files have been read. The worker waits for the command to write. */
  | { kind: "read" }
  | { kind: "loaded"; loaded: Loaded }
  | { kind: "closed" }
  | { kind: "failed"; cause: string; fault?: Fault };
