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

/** What stands between a date and its time: "T", " at ", or a weekday in brackets. */
const BEFORE = /^(?:T|(?: ?[(（].[)）])?,? ?(?:at )?)/i;
/** "14:30:05", "2:30 pm", "2pm", "오후 2:30" and "午後2時30分". */
const CLOCK =
  /^(?<half>오[전후]|午[前後])? ?(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?|[시時](?![간間])(?: ?(?<minutes>\d\d?)[분分])?|(?= ?[ap]m\b)) ?(?<suffix>[ap]m\b)?/i;
const AFTERNOON = /pm|오후|午後/i;
const OFFSET = /^(?<sign>[+-])(?<hour>0\d|1[0-4]):?(?<minute>\d\d)?(?![\d:]| ?[ap]m\b)/i;
/** The end of a span of time, which may stand before the zone. */
const END = /^ ?[-–~〜] ?(?<hour>\d\d?)(?::\d\d(?: ?[ap]m)?| ?[ap]m)/i;
const NAMED_OFFSET = /^ ?[(（]?(?:GMT|UTC)(?<sign>[+-])(?<hour>1[0-4]|0?\d):?(?<minute>\d\d)?(?!\d)/i;
const ZONE_NAME = /^ ?[(（]?(Z|UTC|[A-Z]{1,3}T|MSK)\b/;
const RECORDING = /^[-_](\d\d)(\d\d)(\d\d)(?!\d)/;
const MINUTE_MS = 60_000;

/** `rest` is the text that follows `date`. */
export function timeAfter(date: string, rest: string): TimeOfDay {
  // Zoom names its files "GMT20260305-140000_Recording".
  const dated = /^(?:GMT|UTC)/i.test(date) ? rest.replace(RECORDING, "T$1:$2:$3Z") : rest;
  const text = dated.replace(BEFORE, "");
  const clock = text === dated && !/[日일]$/.test(date) ? null : CLOCK.exec(text);
  const { hour, minutes = 0, minute = minutes, second, suffix, half = suffix } = clock?.groups ?? {};
  if (!clock || !(Number(hour) < 24 && Number(minute) < 60)) return { sinceMidnight: 0, isUtc: false };
  const hours = half ? (Number(hour) % 12) + (AFTERNOON.test(half) ? 12 : 0) : Number(hour);
  const after = text.slice(clock[0].length);
  // "10:00-11:00" is a meeting's start and end, not a time eleven hours west of Greenwich.
  const isSpan = !/^T/i.test(dated) && second === undefined && Number(END.exec(after)?.groups?.hour) >= Number(hour);
  const { minutesEast, ...zone } = zoneIn(after, isSpan);
  const sinceMidnight =
    (hours * 60 + Number(minute) - minutesEast) * MINUTE_MS + Math.round(Number(second ?? 0) * 1000);
  return { sinceMidnight, ...zone };
}

/** The zone that `text` opens with. Without one, a time is read as UTC, though it is not marked so. */
function zoneIn(text: string, isSpan: boolean): Omit<TimeOfDay, "sinceMidnight"> & { minutesEast: number } {
  const pastEnd = text.replace(END, "");
  const offset = (NAMED_OFFSET.exec(pastEnd) ?? (isSpan ? null : OFFSET.exec(text)))?.groups;
  if (offset) {
    const minutes = Number(offset.hour) * 60 + Number(offset.minute ?? 0);
    return { minutesEast: offset.sign === "-" ? -minutes : minutes, isUtc: minutes === 0 };
  }
  const name = ZONE_NAME.exec(pastEnd)?.[1];
  return {
    minutesEast: 60 * (ZONES[name ?? ""] ?? 0),
    isUtc: name === "Z" || name === "UTC" || name === "GMT",
    unknownZone: name && !(name in ZONES) ? name : undefined,
  };
}
