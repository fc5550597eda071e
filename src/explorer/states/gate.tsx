import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { GateExtensions, TypedError } from "../../errors.ts";
import { Link } from "../navigation/link.tsx";
import { inWords, isWebUrl } from "../words.ts";
import { Notice } from "./notice.tsx";

/** The workspaces whose wikis are open, which a closed one offers as a way on. */
export const OpenWorkspaces = createContext<{ guid: string; name: string }[]>([]);

const MOST_OFFERED = 3;

export function Gate({ error }: { error: TypedError<GateExtensions["code"]> }): VNode {
  const { code, currentPlan, requiredPlans, actionUrl, workspaceGuid } = error.extensions;
  const others = useContext(OpenWorkspaces).filter(({ guid }) => guid !== workspaceGuid);
  const needsPlan = code === "WIKI_PLAN_REQUIRED";
  const step = needsPlan ? "move it to a plan that has a wiki" : "switch the wiki on in Tiro";
  return (
    <Notice tone="locked" title={needsPlan ? "This plan has no wiki" : "This wiki is switched off"}>
      <p>Ask an admin of this workspace to {step}. It will then open here by itself.</p>
      <dl>
        <Detail term="Tiro says" value={error.message} />
        <Detail term="Current plan" value={currentPlan} />
        <Detail term="Plans with a wiki" value={requiredPlans?.map(inWords).join(", ")} />
      </dl>
      <div class="actions">
        {isWebUrl(actionUrl) && (
          <a class="button primary" href={actionUrl} target="_blank" rel="noopener noreferrer">
            {needsPlan ? "See plans" : "Open Tiro"}
          </a>
        )}
        {others.slice(0, MOST_OFFERED).map(({ guid, name }) => (
          <Link key={guid} to={{ workspace: guid }} class="button">
            Go to {name}
          </Link>
        ))}
      </div>
    </Notice>
  );
}

function Detail({ term, value }: { term: string; value?: string | null }): VNode | null {
  if (!value) return null;
  return (
    <div>
      <dt>{term}</dt>
      <dd>{value}</dd>
    </div>
  );
}
