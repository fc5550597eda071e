// Who is signed in. No secret is ever stored, so a reload forgets it.
import { forgetVisits } from "../navigation/visit.ts";
import { Store } from "../store.ts";

/** What `explorer.json` holds. */
export interface Setup {
  access: "open" | "token" | "passthrough" | "oidc";
  persistedOnly: boolean;
  oidc?: { issuer: string; clientId: string; audience: string };
}

export interface Credential {
  /** The bearer token to send now. */
  token(): Promise<string>;
  /** Signs out at the issuer too. */
  end?(): void;
  hasWorked?: boolean;
}

export interface Session {
  setup?: Setup;
  credential?: Credential;
  /** Nothing can be asked until the reader signs in. */
  isLocked?: boolean;
  /** Why the last credential is gone. */
  reason?: string;
}

export const session = new Store<Session>({});

export function signIn(credential: Credential): void {
  session.set({ setup: session.value.setup, credential });
}

export function signOut(): void {
  const { setup, credential } = session.value;
  session.set({ setup, isLocked: true, reason: "You have signed out." });
  forgetVisits();
  credential?.end?.();
}

/** Drops a credential that the gateway does not take, and asks for another. */
export function refuse(reason?: string): void {
  const { setup, credential, isLocked } = session.value;
  if (isLocked) return;
  const noun = setup?.access === "passthrough" ? "key" : setup?.oidc ? "sign-in" : "token";
  const usual = credential?.hasWorked
    ? `Your ${noun} no longer works. It has expired or was revoked.`
    : `That ${noun} was refused.`;
  session.set({ setup, isLocked: true, reason: reason ?? (credential && usual) });
}

export async function authorization(): Promise<Record<string, string>> {
  const { credential } = session.value;
  return credential ? { authorization: `Bearer ${await credential.token()}` } : {};
}
