import type { ComponentChildren, VNode } from "preact";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { hrefOf, type Place } from "./place.ts";
import { go } from "./visit.ts";

/** The guid of the workspace that links stay in, unless they name another. */
export const LinksWithin = createContext<string | undefined>(undefined);

interface Props {
  to: Place;
  class?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

/** A real link, so that it takes the keyboard and opens in a new tab. A plain click stays in the document. */
export function Link({ to, ...rest }: Props): VNode {
  const place = { workspace: useContext(LinksWithin), ...to };
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(place);
  }
  return <a href={hrefOf(place)} onClick={follow} {...rest} />;
}
