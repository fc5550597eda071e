import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { List } from "../data/use-list.ts";
import { Pending } from "../states/pending.tsx";
import { Caveats } from "./caveats.tsx";

interface SectionProps {
  title: string;
  total?: number | null;
  /** A few words at the end of the title's line, such as the order. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, total, aside, children }: SectionProps): VNode {
  return (
    <section aria-label={title}>
      <div class="section-title">
        <h2>
          {title} <span class="total">{total?.toLocaleString("en")}</span>
        </h2>
        <span class="aside">{aside}</span>
      </div>
      {children}
    </section>
  );
}

interface RowsProps<Item> {
  list: List<Item>;
  /** What the items are, in the plural. */
  noun: string;
  empty?: string;
  class?: string;
  row(item: Item): VNode;
}

/** A list that shows its first stretch at once, and each further one on demand. */
export function Rows<Item>({ list, noun, empty = `No ${noun} yet.`, row, ...rest }: RowsProps<Item>): VNode {
  const element = useRef<HTMLUListElement>(null);
  const firstNew = useRef<number | undefined>(undefined);
  const { value, isGrowing } = list;

  // The button that had the keyboard is gone, so reading goes on at the first new row.
  useLayoutEffect(() => {
    const item = firstNew.current === undefined ? undefined : element.current?.children[firstNew.current];
    if (!(item instanceof HTMLElement)) return;
    firstNew.current = undefined;
    if (document.activeElement !== document.body) return;
    (item.querySelector("a") ?? Object.assign(item, { tabIndex: -1 })).focus({ preventScroll: true });
  });

  function more(): void {
    firstNew.current = value?.items.length;
    list.more();
  }

  if (!value) return <Pending of={list} />;
  return (
    <>
      <Caveats of={value.caveats} />
      {value.items.length === 0 && <p class="muted">{empty}</p>}
      <ul ref={element} {...rest}>
        {value.items.map(row)}
      </ul>
      {isGrowing && <Pending of={list} />}
      {!isGrowing && value.nextCursor && (
        <button type="button" class="more" onClick={more}>
          More {noun}
        </button>
      )}
    </>
  );
}
