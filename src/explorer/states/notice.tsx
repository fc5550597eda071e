import type { ComponentChildren, VNode } from "preact";

interface Props {
  /** Chooses the emblem and its colour. */
  tone: "empty" | "locked" | "waiting" | "failed";
  title: string;
  children?: ComponentChildren;
}

/** What stands in for content that is not there: a title, the reason, and what can be done. */
export function Notice({ tone, title, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "empty" ? "status" : "alert"}>
      <h2>{title}</h2>
      {children}
    </div>
  );
}
