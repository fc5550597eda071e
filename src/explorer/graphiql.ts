// Runs in GraphiQL's page, before GraphiQL does. It is inlined there, so it imports types only.
import type { Setup } from "./session/session.ts";

const send = fetch.bind(window);
const setup: Promise<Setup> = send(new URL("explorer.json", location.origin + location.pathname.replace(/\/$/, "")))
  .then((response) => response.json())
  .catch(() => ({ access: "open" }));
let token: Promise<string> | undefined;

// Every tab, and the schema's introspection, waits here for the one token. A header typed into a tab takes its place.
window.fetch = async (url, init) => {
  const headers = new Headers(init?.headers);
  const isOwn = !(url instanceof Request) && new URL(url, location.href).origin === location.origin;
  if (!isOwn || headers.has("authorization")) return send(url, init);
  const isKey = (await setup).access === "passthrough";
  if (isKey) token ??= ask(isKey, false);
  for (;;) {
    const tried = token;
    const secret = await tried;
    if (secret) headers.set("authorization", `Bearer ${secret}`);
    const response = await send(url, { ...init, headers });
    if (secret === "" || !(await isRefusal(response, isKey))) {
      // The reader closed the dialog, and is asked again at the next request.
      if (secret === "" && token === tried) token = undefined;
      return response;
    }
    if (token === tried) token = ask(isKey, secret !== undefined);
  }
};

/** Tiro's refusal of a key comes as a GraphQL error. */
async function isRefusal(response: Response, isKey: boolean): Promise<boolean> {
  if (!isKey || !response.headers.get("content-type")?.includes("json")) return response.status === 401;
  const { errors = [] }: { errors?: { extensions?: { code?: string } }[] } = await response.clone().json();
  return errors.some(({ extensions }) => extensions?.code === "UNAUTHENTICATED");
}

/** Gives what was typed, or "" if the dialog was closed. */
function ask(isKey: boolean, wasRefused: boolean): Promise<string> {
  const dialog = document.createElement("dialog");
  const name = isKey ? "Tiro API key" : "Token";
  dialog.style.cssText = "padding: 8px 24px; border: 1px solid #8888; border-radius: 12px; font: 15px sans-serif";
  dialog.innerHTML = `<form method="dialog">
    <h3>${wasRefused ? "That was refused. Try another" : `This gateway needs a ${isKey ? name : "token"}`}</h3>
    <p>Every tab will send it. It stays in memory until you reload.</p>
    <p><input type="password" aria-label="${name}" placeholder="${name}" required pattern="\\s*[!-~]+\\s*"
      autocomplete="off" style="width: 65%; padding: 6px; font: inherit">
    <button value="given" style="padding: 6px 12px; font: inherit">Connect</button></p></form>`;
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      resolve((dialog.returnValue && dialog.querySelector("input")?.value.trim()) || "");
      dialog.remove();
    }),
  );
}
