import { type GateExtensions, isGateError, isWikiError, type TypedError } from "../../errors.ts";
import { CredentialError } from "../client.ts";
import { el } from "../dom.ts";
import { currentPlace, linkTo } from "../place.ts";
import { count, inWords } from "../words.ts";
import { notice } from "./notice.ts";
import { signIn } from "./sign-in.ts";

/** What to show for an error. Each guard narrows `extensions` to the details that its code carries. */
export function failure(error: unknown, retry: () => void): HTMLElement {
  if (error instanceof CredentialError) return signIn(error);
  if (isGateError(error)) return gate(error);
  if (isWikiError(error, "RATE_LIMITED")) return countdown(error.extensions.retryAfterSeconds, retry);
  if (isWikiError(error, "FORBIDDEN")) {
    return notice(
      "locked",
      "No access",
      "This workspace does not exist, or is not open to you.",
      linkTo({}, "button", "Open the default workspace"),
    );
  }
  if (isWikiError(error, "NOT_FOUND")) {
    const overview = linkTo({ workspace: currentPlace().workspace }, "button", "Back to the overview");
    return notice("empty", "No such page", "It may have been merged into another, or deleted.", overview);
  }
  const message = error instanceof Object && "message" in error ? error.message : error;
  return notice("failed", "This could not be loaded", String(message), retryButton(retry));
}

function gate({ message, extensions }: TypedError<GateExtensions["code"]>): HTMLElement {
  const { code, currentPlan, requiredPlans, actionUrl } = extensions;
  const needsPlan = code === "WIKI_PLAN_REQUIRED";
  return notice(
    "locked",
    needsPlan ? "This plan has no wiki" : "This wiki is switched off",
    message,
    el(
      "dl",
      {},
      currentPlan && el("div", {}, el("dt", {}, "Current plan"), el("dd", {}, currentPlan)),
      requiredPlans &&
        el("div", {}, el("dt", {}, "Plans with a wiki"), el("dd", {}, requiredPlans.map(inWords).join(", "))),
    ),
    isWebUrl(actionUrl) &&
      el(
        "a",
        { className: "button primary", href: actionUrl, target: "_blank", rel: "noopener noreferrer" },
        needsPlan ? "See plans" : "Open Tiro",
      ),
  );
}

/** The URL is the source's to choose, and one with another scheme could run code here. */
function isWebUrl(url: string | null): url is string {
  return url !== null && /^https?:\/\//i.test(url);
}

function countdown(seconds: number, retry: () => void): HTMLElement {
  const wait = (): string => `Trying again in ${count(seconds, "second")}.`;
  const clock = el("p", { role: "timer", ariaLive: "off" }, wait());
  const timer = setInterval(() => {
    seconds -= 1;
    clock.textContent = wait();
    if (clock.isConnected && seconds > 0) return;
    clearInterval(timer);
    if (clock.isConnected) retry();
  }, 1000);
  return notice(
    "waiting",
    "Rate limit reached",
    "This key's calls to Tiro are spent for now.",
    clock,
    retryButton(retry),
  );
}

function retryButton(retry: () => void): HTMLElement {
  return el("button", { className: "button", onclick: retry }, "Try again");
}
