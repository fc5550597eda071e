import type { Mirrors } from "../../mirror/mirrors.ts";
import type { Log } from "../../primitives/log.ts";
import type { RecentReplies } from "./recent-replies.ts";
import type { SharedMirror } from "./shared/shared-mirror.ts";
import type { Ttl } from "./ttl.ts";
import type { TiroWiki } from "./wiki.ts";

/** How a gateway treats its Tiro keys. */
export interface TiroSettings {
  /** `reply` is also how old the last check for changes may be. */
  ttl: Ttl;
  /** By how much those may be passed while Tiro is down. */
  staleMs: number;
  sync: "auto" | "start" | "off";
  wholeNotes: boolean;
  cacheMb: number;
  mirrors: Mirrors;
  recent: RecentReplies;
  log: Log;
  /** Present for a key whose replicas share their syncs. */
  share?: (wiki: TiroWiki) => SharedMirror | undefined;
}
