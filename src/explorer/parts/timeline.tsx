import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ExplorerTimelineDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { refine } from "../navigation/visit.ts";
import { ALL_DAYS, type Days, daysOf, nameOfDays, nameOfPeriod, overlap, unitFor } from "../periods.ts";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count } from "../words.ts";
import { Section } from "./section.tsx";

interface Props {
  title: string;
  /** A page's guid. */
  about?: string;
  days?: Days;
  /** By default, a bar puts its days into the address. */
  onChoose?(days: Days): void;
}

/** How many notes each period has, about a page or in all. */
export function Timeline({ title, about, days = {}, onChoose = refine }: Props): VNode | null {
  const { workspace, stats } = useWiki();
  const unit = unitFor(stats?.firstDate, stats?.lastDate);
  const variables = { workspace, unit, about: about ? [about] : undefined };
  const timeline = useQuery(ExplorerTimelineDocument, variables, (data) => data.workspace?.passages?.timeline);
  const [pointed, setPointed] = useState<string>();
  const periods = timeline.value;
  if (periods?.length === 0) return null;

  const most = Math.max(...(periods ?? []).map((period) => period.noteCount));
  const chosen = periods?.find(({ start }) => nameOfDays(daysOf(start, unit)) === nameOfDays(days));
  // The bars are one stop for Tab, and the arrow keys move among them.
  const stop = chosen ?? periods?.findLast((period) => period.noteCount > 0);
  return (
    <Section title={title} aside={pointed ?? `notes by ${unit.toLowerCase()}`}>
      {periods ? (
        <div class="timeline">
          <div class="bars" role="toolbar" aria-label="Periods" onKeyDown={moveAmongBars}>
            {periods.map((period) => {
              const label = `${nameOfPeriod(period.start, unit)}: ${count(period.noteCount, "note")}`;
              return (
                <button
                  key={period.start}
                  type="button"
                  class={overlap(daysOf(period.start, unit), days) ? "shown" : undefined}
                  aria-label={label}
                  aria-pressed={period === chosen}
                  tabIndex={period === stop ? 0 : -1}
                  disabled={period.noteCount === 0}
                  onClick={() => onChoose(period === chosen ? ALL_DAYS : daysOf(period.start, unit))}
                  onPointerEnter={() => setPointed(label)}
                  onFocus={() => setPointed(label)}
                  onPointerLeave={() => setPointed(undefined)}
                  onBlur={() => setPointed(undefined)}
                >
                  <span style={{ height: `${(100 * period.noteCount) / most}%` }} />
                </button>
              );
            })}
          </div>
          <p class="axis">
            {[...new Set([periods[0], periods.at(-1)])].map(
              (end) => end && <span key={end.start}>{nameOfPeriod(end.start, unit === "WEEK" ? "DAY" : unit)}</span>,
            )}
          </p>
        </div>
      ) : (
        <div class="timeline">
          <Pending of={timeline} />
        </div>
      )}
    </Section>
  );
}

/** Says which days a list is cut down to, and lifts that. */
export function ChosenDays({ days }: { days: Days }): VNode {
  return (
    <button type="button" class="chip chosen" title="Show all dates" onClick={() => refine(ALL_DAYS)}>
      {nameOfDays(days)} ✕
    </button>
  );
}

function moveAmongBars({ key, target, currentTarget }: KeyboardEvent): void {
  const bars = [...(currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button:enabled")];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) bars[bars.indexOf(target as HTMLElement) + step]?.focus();
}
