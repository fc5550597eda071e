import { type GateExtensions, WikiError } from "../../errors.ts";
import type { Folder } from "../../mirror/model.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../run.ts";
import type { Reader, SyncState } from "../source.ts";
import type { FolderOptions } from "./follower.ts";
import { FolderSource } from "./source.ts";

const CLOSED: { name: string; message: string; gate: GateExtensions }[] = [
  {
    name: "Personal",
    message: "The wiki needs a Pro, Max, Team or Enterprise plan. This workspace is on Lite.",
    gate: {
      code: "WIKI_PLAN_REQUIRED",
      workspaceGuid: "ws_personal",
      currentPlan: "Lite",
      requiredPlans: ["pro", "max", "team", "enterprise"],
      actionUrl: "https://tiro.ooo/#pricing",
      statusCode: 402,
    },
  },
  {
    name: "Labs",
    message: "The wiki is switched off in this workspace. Ask an admin to switch it on.",
    gate: {
      code: "WIKI_NOT_ACTIVATED",
      workspaceGuid: "ws_labs",
      currentPlan: "Pro",
      requiredPlans: null,
      actionUrl: null,
      statusCode: 402,
    },
  },
];

function closed(workspace: string): (typeof CLOSED)[number] | undefined {
  return CLOSED.find(({ gate }) => gate.workspaceGuid === workspace);
}

/** The sample's folder as the default workspace, beside one workspace behind each kind of gate. */
export class SampleSource extends FolderSource {
  constructor(options: FolderOptions) {
    super(options);
    this.lastListed.push(...CLOSED.map(({ name, gate }) => ({ guid: gate.workspaceGuid, name, isWikiEnabled: false })));
  }

  override folders(workspace: string, run: Run): Maybe<Folder[]> {
    return closed(workspace) ? [] : super.folders(workspace, run);
  }

  override open(workspace: string, run: Run): Maybe<Reader> {
    const refusal = closed(workspace);
    if (refusal) throw new WikiError(refusal.message, refusal.gate);
    return super.open(workspace, run);
  }

  override loading(workspace: string): SyncState | undefined {
    return closed(workspace) ? undefined : super.loading(workspace);
  }
}
