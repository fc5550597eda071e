import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Bookmark, bookmarkOf, find } from "./bookmark.ts";
import { keep, type Visit } from "./visit.ts";

/** The first item in view, and how far below the panel's top it starts. Null at the very top. */
type Scroll = (Bookmark & { offset: number }) | null;

const ITEMS = "li, .section-title";
const STOPS = "a, button, input, select, li[tabindex]";

/** Holds one visit's view, and keeps the reader at their item while it loads, changes, or is returned to. */
export function Panel({ visit, children }: { visit: Visit; children: ComponentChildren }): VNode {
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holdPlace(panel.current as HTMLDivElement, visit), [visit]);
  return (
    <div id="panel" ref={panel}>
      <div>{children}</div>
    </div>
  );
}

function holdPlace(panel: HTMLElement, visit: Visit): () => void {
  const all = (selector: string): HTMLElement[] => [...panel.querySelectorAll<HTMLElement>(selector)];
  const offsetOf = (item: Element): number => item.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  /** Any other position is the reader's doing. */
  let knownTop = 0;
  let focus = visit.kept.focus as Bookmark | undefined;

  function noteScroll(): void {
    if (panel.scrollTop === knownTop) return;
    knownTop = panel.scrollTop;
    const items = all(ITEMS);
    const item = knownTop > 0 ? (items.find((one) => offsetOf(one) >= 0) ?? items.at(-1)) : undefined;
    keep(visit, "scroll", item ? { ...bookmarkOf(item, items), offset: offsetOf(item) } : null);
  }

  function noteFocus({ target }: Event): void {
    if (!(target instanceof Element && target.matches(STOPS))) return;
    focus = undefined;
    keep(visit, "focus", bookmarkOf(target, all(STOPS)));
  }

  function restore(): void {
    const scroll = visit.kept.scroll as Scroll | undefined;
    const sought =
      scroll === undefined && !visit.kept.focus && panel.querySelector<HTMLElement>("[aria-current=location]");
    if (sought) {
      sought.scrollIntoView({ block: sought.offsetHeight < panel.offsetHeight / 2 ? "center" : "start" });
      sought.focus({ preventScroll: true });
      noteScroll();
      return;
    }
    const item = scroll && find(scroll, all(ITEMS));
    if (item) panel.scrollTop += offsetOf(item) - scroll.offset;
    knownTop = panel.scrollTop;
    if (focus && document.activeElement?.matches("body, h1")) find(focus, all(STOPS))?.focus({ preventScroll: true });
  }

  panel.addEventListener("scroll", noteScroll);
  // A scroll is reported a frame late, which may be after the click that leaves the view.
  panel.addEventListener("click", noteScroll, { capture: true });
  panel.addEventListener("focusin", noteFocus);
  const observer = new ResizeObserver(restore);
  observer.observe(panel.firstElementChild as Element);
  return () => observer.disconnect();
}
