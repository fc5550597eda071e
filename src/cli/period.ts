import type { Settings } from "../config/settings.ts";
import { StartError } from "../errors.ts";
import { expandShorthand, isoWhen } from "../primitives/time-input.ts";
import { TimeZone, type When } from "../primitives/time-zone.ts";

export function readWhen(flag: string, text: string | undefined, { timeZone }: Settings): When | undefined {
  if (text === undefined) return undefined;
  const { data } = isoWhen.safeParse(expandShorthand(text, new TimeZone(timeZone).dayOf(Date.now())));
  if (data !== undefined) return data;
  throw new StartError(`${flag} must be a date such as 2026-03-01, or 7d, 2w, 2026, 2026-03 or 2026-Q2`);
}
