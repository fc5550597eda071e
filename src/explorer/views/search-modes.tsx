import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { Link } from "../navigation/link.tsx";
import { here } from "../navigation/visit.ts";
import { OpenWorkspaces } from "../states/gate.tsx";

/** The ways to search for one text. */
export function SearchModes({ text }: { text: string }): VNode {
  const { q, in: scope } = here.value.place;
  const hasOthers = useContext(OpenWorkspaces).length > 1;
  const modes = [
    { label: hasOthers ? "Ask this wiki" : "Ask", to: { ask: text }, isCurrent: q === undefined && scope !== "all" },
    ...(hasOthers ? [{ label: "Ask all wikis", to: { ask: text, in: "all" }, isCurrent: scope === "all" }] : []),
    { label: "Exact search", to: { q: text }, isCurrent: q !== undefined },
  ];
  return (
    <p class="tabs">
      {modes.map(({ label, to, isCurrent }) => (
        <Link key={label} to={to} aria-current={isCurrent ? "page" : undefined}>
          {label}
        </Link>
      ))}
    </p>
  );
}
