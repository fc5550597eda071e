// The time and the zone that follow a date.

export interface TimeOfDay {
  /** From midnight UTC on the day that is written. */
  sinceMidnight: number;
  isUtc: boolean;
  unknownZone?: string;
}

/** Hours east of Greenwich. */
const ZONES: Record<string, number> = {
  ...{ Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3 },
  ...{ SGT: 8, HKT: 8, AWST: 8, KST: 9, JST: 9, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13 },
  ...{ EDT: -4, EST: -5, CDT: -5, MDT: -6, MST: -7, PDT: -7, PST: -8 },
};

const CLOCK = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))? ?(?<half>[ap]m\b)?`;
const OFFSET = String.raw`(?:GMT|UTC)?(?<sign>[+-])(?<zoneHour>0\d|1[0-4]):?(?<zoneMinute>\d\d)?(?!\d)`;
const TIME = new RegExp(`^(?:T|(?: ?[(（].[)）])?,? (?:at )?)${CLOCK} ?(?:${OFFSET})?`, "i");
const TIME_SPAN = /^,? (?:at )?(\d\d?):\d\d ?-(\d\d):\d\d/;
/** After the time, or after the end of a span of time. */
const ZONE_NAME = /^(?: ?[-–~〜] ?\d\d?:\d\d(?: ?[AaPp][Mm])?)? ?\(?(Z|UTC|[A-Z]{1,3}T|MSK)\b/;
const RECORDING = /^[-_](\d\d)(\d\d)(\d\d)(?!\d)/;

export function timeAfter(date: string, rest: string): TimeOfDay {
  // Zoom names its files "GMT20260305-140000_Recording".
  const text = /^(?:GMT|UTC)/i.test(date) ? rest.replace(RECORDING, "T$1:$2:$3Z") : rest;
  const match = TIME.exec(text);
  const { hour, minute, second = 0, half, sign, zoneHour = 0, zoneMinute = 0 } = match?.groups ?? {};
  if (!match || !(Number(hour) < 24 && Number(minute) < 60)) return { sinceMidnight: 0, isUtc: false };
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  // "10:00-11:00" is a meeting's start and end, not a time eleven hours west of Greenwich.
  const [, from, to] = TIME_SPAN.exec(text) ?? [];
  const hasOffset = sign !== undefined && !(Number(to) >= Number(from));
  const name = hasOffset ? undefined : ZONE_NAME.exec(text.slice(match[0].length))?.[1];
  const offset = hasOffset
    ? (sign === "-" ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute))
    : 60 * (ZONES[name ?? ""] ?? 0);
  return {
    sinceMidnight: Math.round(((hours * 60 + Number(minute) - offset) * 60 + Number(second)) * 1000),
    isUtc: hasOffset ? offset === 0 : name === "Z" || name === "UTC" || name === "GMT",
    unknownZone: name && !(name in ZONES) ? name : undefined,
  };
}
