import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../states/notice.tsx";
import { leaveForIssuer, reasonOf } from "./oidc.ts";
import { type Session, session, signIn } from "./session.ts";

const WORDING = {
  token: { title: "Enter the gateway's token", label: "Token", why: "Whoever runs this gateway has it." },
  key: { title: "Enter your Tiro API key", label: "API key", why: "This gateway passes it on to Tiro." },
  oidc: { title: "Enter an access token", label: "Token", why: "This gateway takes those of your company's issuer." },
};

export function SignIn({ setup, reason }: Session): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const why = reason && <p class="reason">{reason}</p>;

  if (setup?.oidc) {
    const { oidc } = setup;
    const leave = (): Promise<void> =>
      leaveForIssuer(oidc).catch((error) => session.set({ ...session.value, reason: reasonOf(error) }));
    return (
      <Notice tone="locked" title="Sign in to read this wiki">
        <p>You will be sent to {new URL(oidc.issuer).host}, and then back here.</p>
        <button type="button" class="button primary" onClick={leave}>
          Sign in
        </button>
        {why}
      </Notice>
    );
  }

  const wording = WORDING[setup?.access === "passthrough" ? "key" : setup?.access === "oidc" ? "oidc" : "token"];
  function submit(event: Event): void {
    event.preventDefault();
    const secret = field.current?.value.trim() ?? "";
    signIn({ token: async () => secret });
  }
  return (
    <Notice tone="locked" title={wording.title}>
      <p>{wording.why} It stays in this tab's memory until you reload or sign out.</p>
      <form class="inline" onSubmit={submit}>
        <input
          ref={field}
          type="password"
          aria-label={wording.label}
          placeholder={wording.label}
          autocomplete="off"
          required
          // A header can carry nothing else.
          pattern="\s*[!-~]+\s*"
          title="Latin letters, digits and punctuation, with no spaces"
        />
        <button type="submit" class="button primary">
          Connect
        </button>
      </form>
      {why}
    </Notice>
  );
}
