import type { VNode } from "preact";
import { ExplorerSearchDocument } from "../../operations/generated/graphql.ts";
import { query } from "../data/client.ts";
import { useResource } from "../data/use-resource.ts";
import { go, useKept } from "../navigation/visit.ts";
import { PageChoices } from "../parts/page-row.tsx";
import { useWiki } from "../wiki.ts";

/** On Tiro each search is a call, so none is made for a letter that another follows at once. */
const TYPING_MS = 250;

/** Asks where a path from a page should lead. It takes any name, and suggests pages while one is typed. */
export function PathForm({ from, typed = "" }: { from: string; typed?: string }): VNode {
  const { workspace } = useWiki();
  const [edited, setEdited] = useKept<string | undefined>("path to", undefined);
  const keyword = edited?.trim();
  const { value: suggestions = [] } = useResource(["suggestions", keyword], {
    async load(signal) {
      if (!keyword) return [];
      await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      const { data } = await query(ExplorerSearchDocument, { workspace, keyword, first: 5 }, signal);
      return data?.workspace?.search?.map(({ page }) => page) ?? [];
    },
  });

  function submit(event: Event): void {
    event.preventDefault();
    go({ workspace, page: from, to: keyword ?? typed });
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
