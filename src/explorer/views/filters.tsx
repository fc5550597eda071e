import type { VNode } from "preact";
import { ExplorerPeopleDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import type { Place } from "../navigation/place.ts";
import { refine } from "../navigation/visit.ts";
import { DayFields } from "../parts/day-fields.tsx";
import { useWiki } from "../wiki.ts";

export const KINDS = [
  { value: "DECISION", label: "Decisions" },
  { value: "OPEN_TASK", label: "Open tasks" },
] as const;

/** A search's filters. Only those that the wiki has a use for are offered. */
export function Filters({ place }: { place: Place }): VNode {
  const { hasDecisions, hasTasks } = useWiki();
  const isOffered = { DECISION: hasDecisions, OPEN_TASK: hasTasks };
  return (
    <fieldset class="filters" aria-label="Filters">
      {KINDS.filter(({ value }) => isOffered[value] || value === place.kind).map(({ value, label }) => (
        <button
          key={value}
          type="button"
          class="chip"
          aria-pressed={place.kind === value}
          onClick={() => refine({ kind: place.kind === value ? undefined : value })}
        >
          {label}
        </button>
      ))}
      <Speakers chosen={place.speaker} />
      <DayFields days={place} />
    </fieldset>
  );
}

function Speakers({ chosen = "" }: { chosen?: string }): VNode | null {
  const variables = { workspace: useWiki().workspace, role: "SPEAKER" as const, first: 200 };
  const { value } = useQuery(ExplorerPeopleDocument, variables, (data) => data.workspace?.passages?.pages);
  const speakers = (value ?? []).map(({ page }) => page).sort((a, b) => a.name.localeCompare(b.name));
  if (speakers.length === 0 && !chosen) return null;
  return (
    <select
      class={chosen ? "chip chosen" : "chip"}
      aria-label="Speaker"
      value={chosen}
      onChange={(event) => refine({ speaker: event.currentTarget.value || undefined })}
    >
      <option value="">Any speaker</option>
      {chosen && !speakers.some(({ guid }) => guid === chosen) && <option>{chosen}</option>}
      {speakers.map(({ guid, name }) => (
        <option key={guid} value={guid}>
          {name}
        </option>
      ))}
    </select>
  );
}
