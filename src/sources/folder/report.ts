import type { Log } from "../../primitives/log.ts";
import type { Counts } from "./loader.ts";

/** Says what a first load found. */
export function reportLoad(counts: Counts, name: string, log: Log): void {
  const words = (["notes", "pages", "links", "mentions"] as const).map(
    (things) => `${counts[things].toLocaleString("en")} ${counts[things] === 1 ? things.slice(0, -1) : things}`,
  );
  log.info({ ...counts }, `${name}: ${words.join(", ")}`);
  if (counts.notes === counts.events) {
    log.warn({}, `${name} has no written page yet: add a file per person or topic, and its mentions will be found`);
  }
}
