import type { Mirror } from "../../mirror/mirror.ts";
import type { Row, Summary } from "../../mirror/model.ts";
import { isRow } from "../../mirror/pages.ts";
import type { Run } from "../run.ts";
import type { Horizon } from "./freshness.ts";
import type { TiroSettings } from "./settings.ts";
import { isCurrent } from "./write/pages.ts";

const READ_AT = { aliases: "aliasesAt", links: "linksAt", mentions: "mentionsAt" } as const;

export type Part = keyof typeof READ_AT;

/** What the mirror holds that is young enough for one run. Each thing that it accepts limits the result's life. */
export class Holdings {
  readonly horizon: Horizon;
  readonly #mirror: Mirror;
  readonly #settings: TiroSettings;
  readonly #run: Run;

  constructor(mirror: Mirror, settings: TiroSettings, run: Run, horizon: Horizon) {
    this.horizon = horizon;
    this.#mirror = mirror;
    this.#settings = settings;
    this.#run = run;
  }

  /** Whether a row or a listing from `time` still counts. */
  isConfirmed(time: number): boolean {
    if (time < this.horizon.rows) return false;
    this.#run.expireAt(time + this.#settings.confirmMs);
    return true;
  }

  /** Whether a part from `time` is within `--max-age`. */
  isYoung(time: number): boolean {
    if (time < this.horizon.parts) return false;
    this.#run.expireAt(time + this.#settings.maxAgeMs);
    return true;
  }

  summary(guid: string): Summary | undefined {
    const { row, reads } = this.#mirror.pages.get(guid) ?? {};
    return row && reads && this.isConfirmed(Math.max(reads.summaryAt, reads.rowAt)) ? row : undefined;
  }

  row(guid: string): Row | undefined {
    const { row, reads } = this.#mirror.pages.get(guid) ?? {};
    return isRow(row) && reads && this.isConfirmed(reads.rowAt) ? row : undefined;
  }

  /** `unconfirmed` is a part that will count again if the page's row turns out to be the same. */
  part(guid: string, part: Part): "held" | "unconfirmed" | "missing" {
    const reads = this.#mirror.pages.get(guid)?.reads;
    const at = reads?.[READ_AT[part]] ?? 0;
    if (!reads || !isCurrent(reads, at) || !this.isYoung(part === "mentions" ? reads.mentionsReadAt : at))
      return "missing";
    return this.isConfirmed(Math.max(reads.rowAt, at)) ? "held" : "unconfirmed";
  }
}
