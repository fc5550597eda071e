import { percentDecoded } from "../../../primitives/text.ts";
import type { Reply } from "../../tiro/rest/transport.ts";
import type { WorkspaceRow } from "../../tiro/rest/wire.ts";
import type { Wiki } from "../link/model.ts";
import { Refusal } from "./refusal.ts";
import { toFolder } from "./shapes.ts";
import { answerWiki } from "./wiki-routes.ts";

/** A workspace with a wiki, or with the body of the 402 that stands in its place. */
export type Workspace = { guid: string; name: string } & ({ wiki: Wiki } | { gate: object });

/** Answers a request of Tiro's REST contract. The first workspace is the default. */
export function answer(workspaces: [Workspace, ...Workspace[]], path: string, query: URLSearchParams): Reply {
  if (path === "/workspaces") return { status: 200, body: { workspaces: workspaces.map(toWorkspaceRow) } };
  if (path === "/workspaces/me") return { status: 200, body: toWorkspaceRow(workspaces[0]) };
  try {
    return answerWorkspace(workspaces, path, query);
  } catch (error) {
    if (error instanceof Refusal) return error.reply;
    throw error;
  }
}

function answerWorkspace(workspaces: Workspace[], path: string, query: URLSearchParams): Reply {
  const [, segment, wikiRoute] = /^\/workspaces\/([^/]+)\/(?:folders|wiki\/(.+))$/.exec(path) ?? [];
  if (segment === undefined) throw new Refusal(404, "No such route");
  const workspace = workspaces.find(({ guid }) => guid === percentDecoded(segment));
  if (!workspace) throw new Refusal(403, "No access to this workspace");

  if (!wikiRoute) return { status: 200, body: "wiki" in workspace ? workspace.wiki.folders.map(toFolder) : [] };
  if ("gate" in workspace) return { status: 402, body: workspace.gate };
  return { status: 200, body: answerWiki(workspace.wiki, wikiRoute, query) };
}

function toWorkspaceRow(workspace: Workspace): WorkspaceRow {
  return { guid: workspace.guid, name: workspace.name, isWikiEnabled: "wiki" in workspace };
}
