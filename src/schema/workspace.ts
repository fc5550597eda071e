import type { WikiErrorCode } from "../errors.ts";
import type { Folder } from "../mirror/model.ts";
import { after } from "../primitives/maybe.ts";
import type { Gate, Workspace } from "../wiki/workspace.ts";
import { nonBlank, workspaceList } from "./arguments.ts";
import { builder } from "./builder.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { WorkspaceRef } from "./refs.ts";

const CODE_MEANINGS: Record<WikiErrorCode, string> = {
  WIKI_PLAN_REQUIRED: "The workspace's plan has no wiki.",
  WIKI_NOT_ACTIVATED: "The plan has a wiki, but no admin has switched it on.",
  UNAUTHENTICATED: "Tiro refused the key, or the caller had to bring one and did not.",
  FORBIDDEN: "The caller does not reach the workspace, whether or not it exists.",
  NOT_FOUND: "No such page or note. For a name, extensions.candidates lists near ones.",
  AMBIGUOUS_NAME: "Several pages have the name; extensions.candidates lists them.",
  BAD_USER_INPUT: "An argument is missing, out of range or malformed; extensions.argument names it where known.",
  RATE_LIMITED: "The key's call budget is spent for extensions.retryAfterSeconds.",
  QUERY_TOO_COSTLY: "The operation passes the limit that extensions.limit names.",
  UPSTREAM_UNAVAILABLE: "Tiro timed out, could not be reached or failed, after retries.",
  UPSTREAM_CONTRACT: "Tiro's reply on extensions.route was not of the expected shape.",
  WIKI_SYNCING:
    "The field needs the whole wiki, which is still being read: extensions.pagesDone of extensions.pagesTotal.",
};

const WikiErrorCodeRef = builder.enumType("WikiErrorCode", {
  description: "The values of extensions.code that this gateway adds to GraphQL's own.",
  values: Object.fromEntries(
    Object.entries(CODE_MEANINGS).map(([code, description]) => [code, { value: code, description }]),
  ),
});

const WikiGateRef = builder.objectRef<Gate>("WikiGate").implement({
  description: "Why a workspace's wiki is closed, and where to open it.",
  fields: (t) => ({
    code: t.field({
      type: WikiErrorCodeRef,
      description: "WIKI_PLAN_REQUIRED or WIKI_NOT_ACTIVATED.",
      resolve: (gate) => gate.extensions.code,
    }),
    message: t.exposeString("message", { description: "Tiro's own words, for people. Often in Korean." }),
    currentPlan: t.string({
      nullable: true,
      description: "The workspace's plan. Null with no subscription.",
      resolve: (gate) => gate.extensions.currentPlan,
    }),
    requiredPlans: t.stringList({
      nullable: true,
      description: "The plans that have a wiki. Null where the plan is not the obstacle.",
      resolve: (gate) => gate.extensions.requiredPlans,
    }),
    actionUrl: t.string({
      nullable: true,
      description: "Where the caller can change the plan, if they can.",
      resolve: (gate) => gate.extensions.actionUrl,
    }),
  }),
});

const WikiFolderRef = builder.objectRef<Folder>("WikiFolder").implement({
  description: "A folder of notes.",
  fields: (t) => ({
    folderId: t.expose("id", { type: "SafeInt", description: "Pass this to graph(folderId:)." }),
    parentId: t.expose("parentId", {
      type: "SafeInt",
      nullable: true,
      description: "The folder above. Null at the top.",
    }),
    title: t.exposeString("title", { description: "The folder's name." }),
  }),
});

WorkspaceRef.implement({
  description:
    "A Tiro workspace or a folder of notes, with its wiki. Wiki fields are nullable, so that a closed or failing wiki costs no other its data.",
  fields: (t) => ({
    id: t.id({ description: ID_DESCRIPTION, resolve: ({ guid }) => globalId("Workspace", guid) }),
    guid: t.exposeID("guid", { description: "The source's own id for the workspace." }),
    name: t.string({
      description: "The display name.",
      resolve: (workspace) => after(workspace.info(), (info) => info.name),
    }),
    isWikiEnabled: t.boolean({
      description: "The plan has a wiki, and an admin has switched it on.",
      resolve: (workspace) => after(workspace.info(), (info) => info.isWikiEnabled),
    }),
    wikiGate: t.field({
      type: WikiGateRef,
      nullable: true,
      description: "Why the wiki is closed, as data rather than as an error. Null with no error means that it is open.",
      resolve: (workspace) => workspace.gate(),
    }),
    folders: t.field({
      type: [WikiFolderRef],
      nullable: true,
      description: "Every folder of notes, at any depth.",
      resolve: (workspace) => workspace.folders(),
    }),
  }),
});

const WORKSPACES = workspaceList("guids");

builder.queryFields((t) => ({
  workspaces: t.field({
    type: [WorkspaceRef],
    nullable: { list: false, items: true },
    description:
      "Every workspace that the caller reaches, across all sources. A source that fails is one null, with its error.",
    args: {
      guids: t.arg.idList(WORKSPACES.options("Only these, by guid or name. Without any, all.")),
      hasWiki: t.arg.boolean({ description: "Only those whose isWikiEnabled is this. Ignored beside guids." }),
      partial: t.arg.boolean({ defaultValue: false, description: "As for workspace." }),
    },
    resolve: async (_, { guids, hasWiki, partial }, { directory }) => {
      const named = nonBlank(WORKSPACES.read(guids ?? []));
      const entries = await (named.length > 0 ? directory.findEach(named) : directory.all(hasWiki ?? undefined));
      // GraphQL reports an Error in a list at that item's path.
      return entries.map((entry) => (partial && !(entry instanceof Error) ? entry.partial() : entry)) as Workspace[];
    },
  }),
  workspace: t.field({
    type: WorkspaceRef,
    nullable: true,
    description: "One workspace.",
    args: {
      guid: t.arg.id({
        description: "The workspace's guid, or else its name. Without it, the first source's default workspace.",
      }),
      partial: t.arg.boolean({
        defaultValue: false,
        description: "Fields that need the whole wiki answer from what is mirrored so far. sync says how much that is.",
      }),
    },
    resolve: (_, { guid, partial }, { directory }) =>
      after(guid == null ? directory.home() : directory.findByGuidOrName(guid), (workspace) =>
        partial ? workspace.partial() : workspace,
      ),
  }),
}));
