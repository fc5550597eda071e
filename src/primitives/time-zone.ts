const DAY_MS = 86_400_000;
/** Zones change their offset only on a quarter of an hour. */
const STEP_MS = 900_000;
const OFFSET = /GMT([+-])(\d\d):(\d\d)/;

/** A moment in epoch milliseconds, or a whole day, written 2026-03-05. */
export type When = number | string;

export function utcDayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function isTimeZone(name: string): boolean {
  try {
    return !!new Intl.DateTimeFormat("en", { timeZone: name });
  } catch {
    return false;
  }
}

/** Tells on which day a moment falls. */
export class TimeZone {
  readonly #name: string | undefined;
  /** Made on first use, since that takes longer than most commands' own work. */
  #format: Intl.DateTimeFormat | undefined;
  #last = { step: Number.NaN, offset: 0 };

  /** Without a name, it is the machine's. */
  constructor(name?: string) {
    this.#name = name;
  }

  dayOf(when: When): string {
    return typeof when === "string" ? when : utcDayOf(when + this.#offsetAt(when));
  }

  /** The moment itself, or the first of the day. */
  startOf(when: When): number {
    if (typeof when === "number") return when;
    const midnight = Date.parse(when);
    // The offset may change around midnight.
    const starts = [-DAY_MS, DAY_MS].map((shift) => midnight - this.#offsetAt(midnight + shift));
    return Math.min(...starts.filter((start) => this.dayOf(start) >= when));
  }

  #offsetAt(time: number): number {
    if (this.#name === undefined) return -60_000 * new Date(time).getTimezoneOffset();
    const step = Math.floor(time / STEP_MS);
    if (step === this.#last.step) return this.#last.offset;
    this.#format ??= new Intl.DateTimeFormat("en", { timeZone: this.#name, timeZoneName: "longOffset" });
    const [, sign, hours = 0, minutes = 0] = OFFSET.exec(this.#format.format(time)) ?? [];
    this.#last = { step, offset: (sign === "-" ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes)) };
    return this.#last.offset;
  }
}
