// What a list could not see. Each message says what was left out, and what would bring it in.
import type { Gaps } from "../sources/source.ts";

export type CaveatCode = "UNCONFIRMED" | "OLD_PARTS";

export interface Caveat {
  code: CaveatCode;
  /** How many, where that is known. */
  count?: number;
  message: string;
}

export function caveatsOf({ oldParts }: Gaps, unconfirmed = 0): Caveat[] {
  const caveats: Caveat[] = [];
  if (unconfirmed > 0) {
    const message = `Passages that could not be read again from Tiro were left out: ${unconfirmed}. Ask again later.`;
    caveats.push({ code: "UNCONFIRMED", count: unconfirmed, message });
  }
  if (oldParts > 0) {
    const message = `Pages and notes that were read over --max-age ago: ${oldParts}. Every text here is current, but a count may be off and a recent correction may not be found. A running gateway is reading them again, and so would \`tiro-graph sync\`.`;
    caveats.push({ code: "OLD_PARTS", count: oldParts, message });
  }
  return caveats;
}
