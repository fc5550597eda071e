import { badInput, checkGuid } from "../primitives/bad-input.ts";
import { toMermaid } from "../wiki/mermaid.ts";
import { aroundSlice, expandSlice, linksSlice, seedSlice } from "../wiki/slices.ts";
import { Bounded, BoundedList, filterText, MAX_SIZE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { EdgeRef, WikiGraphRef, WikiPageRef, WorkspaceRef } from "./refs.ts";

const LIMIT = new Bounded("limit", 50);
const DEPTH = new Bounded("depth", 1, 3);
const RADIUS = new Bounded("radius", 1, 3);
const PAGE_GUIDS = new BoundedList("pageGuids", { min: 1, max: MAX_SIZE, mode: "LINKS" });

const GraphModeRef = builder.enumType("GraphMode", {
  description: "How a slice of the graph is chosen.",
  values: {
    SEED: { description: "An overview, filtered by q, type, since and folderId." },
    EXPAND: { description: "Outward from pageGuid, to depth." },
    AROUND: { description: "The neighbourhood of pageGuid, to radius." },
    LINKS: { description: "The links among pageGuids." },
  } as const,
});

WikiGraphRef.implement({
  description: "A slice of a wiki: some pages, and the links among them.",
  fields: (t) => ({
    nodes: t.expose("pages", {
      type: [WikiPageRef],
      description: "At most limit pages. The focus page comes first, and nearer pages before farther ones.",
    }),
    edges: t.expose("links", { type: [EdgeRef], description: "Only edges with both ends among nodes." }),
    truncated: t.exposeBoolean("isTruncated", {
      description: "True when pages were left out, or may have been: Tiro itself stops at 200.",
    }),
    mermaid: t.string({
      description: "The slice as a Mermaid flowchart.",
      extensions: { isCostly: true },
      resolve: toMermaid,
    }),
  }),
});

function needed<Value>(argument: string, value: Value | null | undefined, mode: string): Value {
  if (value == null) throw badInput(argument, `is required when mode is ${mode}.`);
  return value;
}

builder.objectField(WorkspaceRef, "graph", (t) =>
  t.field({
    type: WikiGraphRef,
    nullable: true,
    description: "A slice of the graph. Arguments of other modes are ignored.",
    args: {
      mode: t.arg({ type: GraphModeRef, defaultValue: "SEED", description: "How the slice is chosen." }),
      pageGuid: t.arg.id({ description: "EXPAND and AROUND: the page to start from." }),
      pageGuids: t.arg.idList(PAGE_GUIDS.options(`LINKS: from 1 to ${MAX_SIZE} pages.`)),
      depth: t.arg.int(DEPTH.options("EXPAND: how many links to follow.")),
      radius: t.arg.int(RADIUS.options("AROUND: how many links away a page may be.")),
      limit: t.arg.int(LIMIT.options("The most pages to return.")),
      q: t.arg.string({ description: "SEED: only pages whose name matches." }),
      type: t.arg.string({ description: "SEED: only pages of this pageType." }),
      since: t.arg({ type: "DateTime", description: "SEED: only pages updated at or after this time." }),
      folderId: t.arg({
        type: "SafeInt",
        description:
          "SEED: only pages of this folder and its subfolders. An empty or unknown folder gives an empty graph.",
      }),
    },
    resolve: (workspace, args) => {
      const mode = args.mode ?? "SEED";
      const limit = LIMIT.read(args.limit);
      if (mode === "SEED") {
        const filter = { q: filterText(args.q), type: filterText(args.type) };
        return workspace.wiki((wiki) =>
          seedSlice(
            wiki,
            { ...filter, since: wiki.startOf(args.since ?? undefined) },
            args.folderId ?? undefined,
            limit,
          ),
        );
      }
      if (mode === "LINKS") {
        const guids = PAGE_GUIDS.read(needed("pageGuids", args.pageGuids, mode));
        for (const guid of guids) checkGuid(guid, "pageGuids");
        return workspace.wiki((wiki) => linksSlice(wiki, guids, limit));
      }
      const guid = checkGuid(needed("pageGuid", args.pageGuid, mode), "pageGuid");
      const hops = mode === "AROUND" ? RADIUS.read(args.radius) : DEPTH.read(args.depth);
      return workspace.wiki((wiki) => (mode === "AROUND" ? aroundSlice : expandSlice)(wiki.page(guid), hops, limit));
    },
  }),
);

builder.objectField(WikiPageRef, "neighborhood", (t) =>
  t.field({
    type: WikiGraphRef,
    nullable: true,
    description: "The same as Workspace.graph in AROUND mode.",
    args: {
      radius: t.arg.int(RADIUS.options("How many links away a page may be.")),
      limit: t.arg.int(LIMIT.options("The most pages to return.")),
    },
    resolve: (page, { radius, limit }) => aroundSlice(page, RADIUS.read(radius), LIMIT.read(limit)),
  }),
);
