import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Shelf } from "../data/use-resource.ts";
import type { Visit } from "./visit.ts";

const STOPS = "a, button, input, select, [tabindex]";

/** Holds one visit's view, and puts its scroll and its focus back when the reader returns. */
export function Panel({ visit, children }: { visit: Visit; children: ComponentChildren }): VNode {
  const panel = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = panel.current as HTMLDivElement;
    const stops = (): HTMLElement[] => [...element.querySelectorAll<HTMLElement>(STOPS)];
    if (visit.scrollTop !== undefined) element.scrollTop = visit.scrollTop;
    if (visit.focus !== undefined) stops()[visit.focus]?.focus({ preventScroll: true });
    return () => {
      visit.scrollTop = element.scrollTop;
      visit.focus = stops().indexOf(document.activeElement as HTMLElement);
    };
  }, [visit]);

  return (
    <div id="panel" ref={panel}>
      <Shelf value={visit.shelf}>{children}</Shelf>
    </div>
  );
}
