import type { Mirrors } from "../../mirror/mirrors.ts";
import type { Log } from "../../primitives/log.ts";
import type { RecentReplies } from "./recent-replies.ts";

/** What all of a gateway's Tiro keys share. */
export interface TiroSettings {
  /** How old the last check for changes, a search or a slice may be. */
  freshMs: number;
  /** How long a row is served without being seen again. */
  confirmMs: number;
  /** How long a part is served without being read again. */
  maxAgeMs: number;
  /** How long all three may be passed while Tiro is down. */
  staleMs: number;
  sync: "auto" | "start" | "off";
  wholeNotes: boolean;
  cacheMb: number;
  mirrors: Mirrors;
  recent: RecentReplies;
  log: Log;
}
