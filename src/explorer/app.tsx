import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Header } from "./header.tsx";
import { here } from "./navigation/visit.ts";
import { session, signOut } from "./session/session.ts";
import { SignIn } from "./session/sign-in.tsx";
import { inPlainWords } from "./states/failure.tsx";
import { OpenWorkspaces } from "./states/gate.tsx";
import { Notice } from "./states/notice.tsx";
import { Loading, Pending } from "./states/pending.tsx";
import { useStore } from "./store.ts";
import { Workspace } from "./workspace.tsx";
import { useWorkspaces } from "./workspaces.ts";

export function App(): VNode {
  const current = useStore(session);
  if (current.setup && !current.isLocked) return <Explorer />;
  return (
    <>
      <Header />
      <Cover>{current.setup ? <SignIn {...current} /> : <Loading />}</Cover>
    </>
  );
}

function Explorer(): VNode {
  const { place } = useStore(here);
  const workspaces = useWorkspaces();
  const { all = [], home, missing } = workspaces.value ?? {};
  // The default may change when a source comes back, and must not take away what the reader has open.
  const [firstHome, setFirstHome] = useState<string>();
  useEffect(() => setFirstHome((known) => known ?? home), [home]);
  const current = place.workspace ?? firstHome ?? home;

  return (
    <OpenWorkspaces value={all.filter(({ isWikiEnabled }) => isWikiEnabled)}>
      <Header workspaces={all} current={current} />
      <p id="warning" role="status">
        {missing !== undefined &&
          `Some workspaces are missing. ${inPlainWords(missing)} They will appear by themselves.`}
      </p>
      {workspaces.value && current ? (
        <Workspace key={current} workspace={current} />
      ) : (
        <Cover>{workspaces.value ? <NoWorkspaces /> : <Pending of={workspaces} />}</Cover>
      )}
    </OpenWorkspaces>
  );
}

function Cover({ children }: { children: ComponentChildren }): VNode {
  return <main id="cover">{children}</main>;
}

function NoWorkspaces(): VNode {
  const { credential, setup } = session.value;
  const isKey = setup?.access === "passthrough";
  return (
    <Notice tone="empty" title="No workspaces">
      <p>
        {isKey
          ? "Tiro accepts this key, but it reaches no workspace. Make a key in a workspace that has a wiki."
          : "No workspace is open to you. Whoever runs this gateway can change that."}
      </p>
      {credential && (
        <button type="button" class="button" onClick={signOut}>
          {isKey ? "Use another key" : "Sign in as someone else"}
        </button>
      )}
    </Notice>
  );
}
