import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Link } from "../navigation/link.tsx";

/** Names the view in the tab and, unless the reader has moved on to a control, takes the keyboard to it. */
export function Heading({ children }: { children: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${children} · tiro-graph`;
    return () => {
      document.title = "tiro-graph";
    };
  }, [children]);
  useLayoutEffect(() => {
    if (navigator.userActivation?.hasBeenActive && document.activeElement === document.body) {
      heading.current?.focus({ preventScroll: true });
    }
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function BackToOverview(): VNode {
  return (
    <Link to={{}} class="back">
      Overview
    </Link>
  );
}
