import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isGateError, isWikiError } from "../../errors.ts";
import { Unreachable } from "../data/client.ts";
import type { Loaded } from "../data/use-query.ts";
import { Link } from "../navigation/link.tsx";
import { here } from "../navigation/visit.ts";
import { count } from "../words.ts";
import { Gate } from "./gate.tsx";
import { Notice } from "./notice.tsx";

/** What to show for an error. Each guard narrows `extensions` to the details that its code carries. */
export function Failure({ error, retryAt, reload }: Loaded<unknown>): VNode {
  if (isGateError(error)) return <Gate error={error} />;
  if (isWikiError(error, "FORBIDDEN")) {
    return (
      <Notice tone="locked" title="No access">
        <p>This workspace does not exist, or is not open to you.</p>
        <Link to={{ workspace: undefined }} class="button">
          Open the default workspace
        </Link>
      </Notice>
    );
  }
  if (isWikiError(error, "NOT_FOUND")) return <NotFound />;
  const isLimited = isWikiError(error, "RATE_LIMITED");
  const title = isLimited ? "Rate limit reached" : "This could not be loaded";
  return (
    <Notice tone={isLimited ? "waiting" : "failed"} title={title}>
      <p>{inPlainWords(error)}</p>
      {retryAt && <Countdown to={retryAt} />}
      {!isWikiError(error, "BAD_USER_INPUT", "QUERY_TOO_COSTLY") && (
        <button type="button" class="button" onClick={reload}>
          Try again
        </button>
      )}
    </Notice>
  );
}

export function NotFound(): VNode {
  const isNote = here.value.place.note !== undefined;
  return (
    <Notice tone="empty" title={isNote ? "No such note" : "No such page"}>
      <p>It may have been {isNote ? "moved" : "merged into another"}, or deleted.</p>
      <Link to={{}} class="button">
        Back to the overview
      </Link>
    </Notice>
  );
}

/** Lies over a wiki that can no longer be kept up to date. */
export function Outage({ error, retryAt }: Loaded<unknown>): VNode {
  return (
    <div id="outage" role="status">
      <p>{inPlainWords(error)} What you see may be out of date.</p>
      {retryAt && <Countdown to={retryAt} />}
    </div>
  );
}

/** The gateway's own messages are for developers, and name statuses, routes and socket errors. */
export function inPlainWords(error: unknown): string {
  if (isWikiError(error, "RATE_LIMITED")) return "This key's calls to Tiro are spent for now.";
  if (isWikiError(error, "UPSTREAM_CONTRACT")) return "Tiro answered in a form that this gateway does not know.";
  // A folder that cannot be read has this code too, and a message that never speaks of Tiro.
  if (isWikiError(error, "UPSTREAM_UNAVAILABLE") && error.message.includes("Tiro")) return "Tiro is not answering.";
  if (error instanceof Unreachable) return `${error.message} It may have been stopped, or you may be offline.`;
  return String(error instanceof Object && "message" in error ? error.message : error);
}

function Countdown({ to }: { to: number }): VNode {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((to - Date.now()) / 1000);
  return (
    <p role="timer" aria-live="off">
      {seconds > 0 ? `Trying again in ${count(seconds, "second")}.` : "Trying again…"}
    </p>
  );
}
