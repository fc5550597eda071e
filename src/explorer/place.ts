// The URL is the explorer's only state, so Back, reload and a shared link all show the same thing.
import { type Child, el } from "./dom.ts";

export interface Place {
  /** A guid. Without it, the default workspace. */
  workspace?: string;
  /** A guid. */
  page?: string;
  /** The name or guid of the page that a path from `page` leads to. */
  to?: string;
  /** A search. */
  q?: string;
}

const KEYS = ["workspace", "page", "to", "q"] as const;

export function currentPlace(): Place {
  const parameters = new URLSearchParams(location.search);
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) || undefined]));
}

function hrefOf(place: Place): string {
  return `?${new URLSearchParams(KEYS.flatMap((key) => (place[key] ? [[key, place[key]]] : [])))}`;
}

export function go(place: Place): void {
  const href = hrefOf(place);
  if (href !== location.search) history.pushState(null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** A real link, so that it takes the keyboard and opens in a new tab. A plain click stays in the document. */
export function linkTo(place: Place, className: string, ...children: Child[]): HTMLAnchorElement {
  const link = el("a", { href: hrefOf(place), className }, ...children);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(place);
  });
  return link;
}
