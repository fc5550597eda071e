import { type Child, el } from "../dom.ts";

/** Chooses the notice's emblem and colour in explorer.css. */
export type Tone = "empty" | "locked" | "waiting" | "failed";

/** What stands in for content that is not there: a title, the reason, and what can be done. */
export function notice(tone: Tone, title: string, message: string, ...actions: Child[]): HTMLElement {
  return el(
    "div",
    { className: `notice ${tone}`, role: tone === "empty" ? "status" : "alert" },
    el("h2", {}, title),
    el("p", {}, message),
    ...actions,
  );
}
