import { render } from "preact";
import { App } from "./app.tsx";
import { cache } from "./data/cache.ts";
import { arrive } from "./navigation/visit.ts";
import { reasonOf, resume } from "./session/oidc.ts";
import { type Session, type Setup, session } from "./session/session.ts";

async function start(): Promise<Session> {
  const setup = await readSetup();
  try {
    const credential = setup.oidc && (await resume(setup.oidc));
    return { setup, credential, isLocked: setup.access !== "open" && !credential };
  } catch (error) {
    return { setup, isLocked: true, reason: reasonOf(error) };
  }
}

/** The gateway served this page a moment ago, so a failure here is a restart or a hiccup. */
async function readSetup(): Promise<Setup> {
  for (;;) {
    const response = await fetch("explorer.json").catch(() => undefined);
    if (response?.ok) return response.json();
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}

addEventListener("popstate", arrive);
cache.mount();
session.listen(() => {
  // Another credential may reach other workspaces and see other notes.
  cache.clear();
  arrive();
});
render(<App />, document.body);
session.set(await start());
