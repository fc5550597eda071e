import { answer, type Workspace } from "./answer/routes.ts";
import type { FolderOptions, NotesFolder } from "./folder.ts";
import { load } from "./load.ts";

const PERSONAL: Workspace = {
  guid: "ws_personal",
  name: "Personal",
  gate: {
    success: false,
    error_code: "WIKI_PLAN_REQUIRED",
    message: "The wiki needs a Pro, Max, Team or Enterprise plan. This workspace is on Lite.",
    current_plan: "Lite",
    required_plans: ["pro", "max", "team", "enterprise"],
    action_url: "https://tiro.ooo/#pricing",
    status_code: 402,
  },
};

const LABS: Workspace = {
  guid: "ws_labs",
  name: "Labs",
  gate: {
    success: false,
    error_code: "WIKI_NOT_ACTIVATED",
    message: "The wiki is switched off in this workspace. Ask an admin to switch it on.",
    current_plan: "Pro",
    required_plans: null,
    action_url: null,
    status_code: 402,
  },
};

/** The folder at `dir` as the default workspace, beside one workspace behind each kind of gate. It is not watched. */
export async function openSample(dir: string, options: FolderOptions): Promise<NotesFolder> {
  const { wiki } = await load(dir, "Acme", options);
  const acme = { guid: "ws_acme", name: "Acme", wiki };
  return {
    guid: acme.guid,
    version: 1,
    get: async (path, query) => answer([acme, PERSONAL, LABS], path, query),
    close: async () => {},
  };
}
