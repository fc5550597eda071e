import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Link } from "./navigation/link.tsx";
import type { Place } from "./navigation/place.ts";
import { go, here } from "./navigation/visit.ts";
import { hasWords } from "./parts/marked.tsx";
import { session, signOut } from "./session/session.ts";
import { useStore } from "./store.ts";
import type { Workspaces } from "./workspaces.ts";

export function Header({ workspaces = [], current }: { workspaces?: Workspaces["all"]; current?: string }): VNode {
  const { setup, credential } = session.value;
  return (
    <header>
      <Link to={{ workspace: current }} class="brand">
        <img src="favicon.svg" alt="Home" width="24" height="24" />
        <span>tiro-graph</span>
      </Link>
      {workspaces.length > 0 && (
        <>
          <select
            id="workspace"
            aria-label="Workspace"
            value={workspaces.some(({ guid }) => guid === current) ? current : ""}
            onChange={(event) => go({ workspace: event.currentTarget.value })}
          >
            <option value="" hidden>
              Workspace
            </option>
            {workspaces.map(({ guid, name, isWikiEnabled }) => (
              <option key={guid} value={guid}>
                {isWikiEnabled ? name : `${name} (closed)`}
              </option>
            ))}
          </select>
          <SearchBox workspace={current} />
        </>
      )}
      <nav>
        {setup && !setup.persistedOnly && (
          <a class="graphiql" href="graphql">
            GraphiQL
          </a>
        )}
        {credential && (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </nav>
    </header>
  );
}

function SearchBox({ workspace }: { workspace?: string }): VNode {
  const { place, visit } = useStore(here);
  const field = useRef<HTMLInputElement>(null);

  // Each visit replaces what was typed, and nothing else does.
  useLayoutEffect(() => {
    if (field.current) field.current.value = place.ask ?? place.q ?? "";
  }, [visit]);

  useEffect(() => {
    function onSlash(event: KeyboardEvent): void {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      field.current?.select();
    }
    addEventListener("keydown", onSlash);
    return () => removeEventListener("keydown", onSlash);
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    field.current?.blur();
    go({ ...searchFor(field.current?.value ?? "", place), workspace });
  }

  return (
    <form id="search" onSubmit={submit}>
      <input ref={field} type="search" aria-label="Search" placeholder="Ask or search" autocomplete="off" />
      <kbd>/</kbd>
    </form>
  );
}

/** An exact search keeps its filters for the next, and a question its wikis. Quotes and stars are only for the former. */
function searchFor(text: string, from: Place): Place {
  if (from.q !== undefined) return { ...from, q: text };
  const isExact = /^\s*["“].*["”]\s*$|\S\*/.test(text) || !hasWords(text);
  return isExact ? { q: text } : { ask: text.trim(), in: from.in };
}
