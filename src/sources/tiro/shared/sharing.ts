import { randomUUID } from "node:crypto";
import type { Settings } from "../../../config/settings.ts";
import type { Hint } from "../notes/hints.ts";
import type { TiroWiki } from "../wiki.ts";
import { SharedConnection } from "./connection.ts";
import { Seal } from "./seal.ts";
import { SharedMirror } from "./shared-mirror.ts";

/** All that a gateway shares with its replicas, beside the budget. */
export interface Sharing {
  mirrorOf(wiki: TiroWiki, key: string): SharedMirror;
  /** Tells the other replicas of a webhook's event, since it reaches only one. */
  passOn(hint: Hint): void;
  close(): Promise<void>;
}

/** Another key, another workspace, or a replica without whole notes finds nothing that it can open. */
export function sealOf(key: string, apiUrl: string, workspace: string, wholeNotes: boolean): Seal {
  return new Seal(key, [apiUrl, workspace, wholeNotes]);
}

export async function openSharing(
  redisUrl: string,
  settings: Settings,
  onHint: (hint: Hint) => void,
): Promise<Sharing> {
  const { apiUrl, webhookSecret, log } = settings;
  const connection = await SharedConnection.open(redisUrl, log);
  const seal = webhookSecret ? new Seal(webhookSecret, ["hints"]) : undefined;
  const [channel, replica] = [`tiro-graph:${seal?.nameOf("hints")}`, randomUUID()];
  if (seal)
    connection.listen(channel, (message) => {
      const { hint, by } = seal.open<{ hint: Hint; by: string }>(channel, message) ?? {};
      if (hint && by !== replica) onHint(hint);
    });
  return {
    mirrorOf: (wiki, key) =>
      new SharedMirror(wiki, connection, sealOf(key, apiUrl, wiki.guid, wiki.settings.wholeNotes)),
    passOn: (hint) => {
      if (seal) connection.redis.publish(channel, seal.close(channel, { hint, by: replica })).catch(() => {});
    },
    close: () => connection.close(),
  };
}
