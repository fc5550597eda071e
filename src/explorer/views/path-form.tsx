import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { go } from "../navigation/visit.ts";
import { PageChoices } from "../parts/page-row.tsx";
import { useWiki } from "../wiki.ts";
import { usePageSearch } from "./page-hits.tsx";

/** On Tiro each search is a call, so none is made for a letter that another follows at once. */
const TYPING_MS = 250;

/** Asks where a path from a page should lead. It takes any name, and suggests pages while one is typed. */
export function PathForm({ from, typed = "" }: { from: string; typed?: string }): VNode {
  const { workspace } = useWiki();
  const [edited, setEdited] = useState<string>();
  const [keyword, setKeyword] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setKeyword(edited?.trim() ?? ""), TYPING_MS);
    return () => clearTimeout(timer);
  }, [edited]);
  const { value: suggestions = [] } = usePageSearch(keyword, 5);

  function submit(event: Event): void {
    event.preventDefault();
    go({ workspace, page: from, to: edited?.trim() ?? typed });
  }
  return (
    <form onSubmit={submit} aria-label="Find a path">
      <div class="inline">
        <input
          aria-label="Path to"
          placeholder="Path to another page…"
          autocomplete="off"
          required
          pattern=".*\S.*"
          value={edited ?? typed}
          onInput={(event) => setEdited(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Find path
        </button>
      </div>
      {suggestions.length > 0 && (
        <div class="suggestions">
          <PageChoices pages={suggestions} to={(to) => ({ page: from, to })} />
        </div>
      )}
    </form>
  );
}
