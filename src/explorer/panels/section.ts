import { el } from "../dom.ts";
import { load } from "../states/load.ts";

/** What the explorer selects of a connection. */
export interface Stretch<Item> {
  items: Item[];
  nextCursor?: string | null;
  totalCount?: number | null;
}

export interface Section<Item> {
  title: "Links" | "Mentions";
  signal: AbortSignal;
  read(after?: string): Promise<Stretch<Item>>;
  row(item: Item): HTMLElement;
}

/** A titled list that loads its first stretch at once, and each further one on demand. */
export function section<Item>({ title, signal, read, row }: Section<Item>): HTMLElement {
  const noun = title.toLowerCase();
  const total = el("span", { className: "total" });
  const list = el("ul");
  const foot = el("div");

  async function extend(after?: string): Promise<Node | undefined> {
    const { items, nextCursor, totalCount } = await read(after);
    const rows = items.map(row);
    list.append(...rows);
    total.textContent = totalCount?.toLocaleString("en") ?? "";
    // The button that had the keyboard is gone, so reading goes on at the first new row.
    if (after && rows[0] && document.activeElement === document.body) Object.assign(rows[0], { tabIndex: -1 }).focus();
    if (list.childElementCount === 0) return el("p", { className: "muted" }, `No ${noun} yet.`);
    if (!nextCursor) return undefined;
    const onclick = (): Promise<void> => load(foot, signal, () => extend(nextCursor));
    return el("button", { className: "more", onclick }, `More ${noun}`);
  }

  void load(foot, signal, () => extend());
  return el("section", { ariaLabel: title }, el("h2", {}, title, " ", total), list, foot);
}
