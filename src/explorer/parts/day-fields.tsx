import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { refine } from "../navigation/visit.ts";
import { type Days, isReversed } from "../periods.ts";

/** The first and the last day, which go into the address. */
export function DayFields({ days: { since, until } }: { days: Days }): VNode {
  return (
    <>
      <DayField label="From" day={since} onChoose={(since) => refine({ since, until })} />
      <DayField label="To" day={until} onChoose={(until) => refine({ since, until })} />
      {isReversed({ since, until }) && (
        <p class="caution" role="status">
          “From” is later than “To”, so no day lies between them.
        </p>
      )}
    </>
  );
}

function DayField({ label, day, onChoose }: { label: string; day?: string; onChoose(day?: string): void }): VNode {
  const field = useRef<HTMLInputElement>(null);
  // Setting the value would wipe what is half typed, so that waits until the reader leaves the field.
  function show(): void {
    if (field.current && field.current !== document.activeElement) field.current.value = day ?? "";
  }
  useLayoutEffect(show, [day]);

  // While a year is being typed, the field already holds the years 2, 20 and 202. Half erased, it holds nothing.
  function choose({ value, validity }: HTMLInputElement): void {
    if (validity.valid || !value) onChoose(value || undefined);
  }
  return (
    <label class={day ? "chip chosen" : "chip"}>
      {label}
      <input
        ref={field}
        type="date"
        min="1000-01-01"
        max="9998-12-31"
        onBlur={show}
        onChange={(event) => choose(event.currentTarget)}
      />
    </label>
  );
}
