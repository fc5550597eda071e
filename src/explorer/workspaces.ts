import { isWikiError } from "../errors.ts";
import { ExplorerWorkspacesDocument, type ExplorerWorkspacesQuery } from "../operations/generated/graphql.ts";
import { CredentialError, query, required } from "./client.ts";
import { byId, el, fill } from "./dom.ts";
import { go } from "./place.ts";

export interface Workspaces {
  all: NonNullable<ExplorerWorkspacesQuery["workspaces"][number]>[];
  /** The default one's guid. */
  home?: string;
  /** Why a source's workspaces are missing. */
  warning?: string;
}

const picker = byId("workspace", HTMLSelectElement);
picker.addEventListener("change", () => go({ workspace: picker.value }));

export async function loadWorkspaces(signal: AbortSignal): Promise<Workspaces> {
  const reply = await query(ExplorerWorkspacesDocument, {}, signal);
  const [error] = reply.errors ?? [];
  // A key that the gateway holds is one null in the list when Tiro refuses it. With no item, the key is ours to bring.
  if (isWikiError(error, "UNAUTHENTICATED") && !reply.data?.workspaces.length) throw new CredentialError("key");
  const all = required(reply, ({ workspaces }) => workspaces).filter((workspace) => workspace !== null);
  if (error && all.length === 0) throw error;
  const home = reply.data?.workspace ?? all.find(({ isWikiEnabled }) => isWikiEnabled) ?? all[0];
  return {
    all,
    home: home?.guid,
    warning: all.length < (reply.data?.workspaces.length ?? 0) ? error?.message : undefined,
  };
}

export function showWorkspaces({ all, warning }: Workspaces, current = ""): void {
  const options = all.map(({ guid, name, isWikiEnabled }) =>
    el("option", { value: guid }, isWikiEnabled ? name : `${name} (closed)`),
  );
  fill(picker, el("option", { value: "", hidden: true }, "Workspace"), ...options);
  picker.value = all.some(({ guid }) => guid === current) ? current : "";
  picker.disabled = all.length === 0;
  fill(byId("warning", HTMLElement), warning && `Some workspaces are missing. ${warning}`);
}
