import { after } from "../primitives/maybe.ts";
import { type Cluster, nameOf } from "../wiki/clusters/clustering.ts";
import { clusteringOf } from "../wiki/clusters/current.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { Bounded, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST_CLUSTERS = new Bounded("first", 10);
const FIRST_PAGES = new Bounded("first", 20);

const WikiClusterRef = builder.objectRef<{ wiki: Wiki; cluster: Cluster }>("WikiCluster").implement({
  description:
    "Pages that are linked, or named in the same passages, more with one another than with the rest. Clusters may lag a few seconds behind a change.",
  fields: (t) => ({
    key: t.id({
      description: "The guid of its most central page. It may change when the wiki does.",
      resolve: ({ cluster }) => cluster[0],
    }),
    name: t.string({
      description: "The names of its three most central pages.",
      resolve: ({ wiki, cluster }) => nameOf(cluster, wiki.mirror),
    }),
    size: t.int({ description: "How many pages it has: two or more.", resolve: ({ cluster }) => cluster.length }),
    pages: t.field({
      type: [WikiPageRef],
      description: "Its pages, the most central first.",
      args: { first: t.arg.int(FIRST_PAGES.options("The most pages to return.")) },
      resolve: ({ wiki, cluster }, { first }) =>
        cluster.slice(0, FIRST_PAGES.read(first)).map((guid) => wiki.page(guid)),
    }),
  }),
});

builder.objectField(WorkspaceRef, "clusters", (t) =>
  t.field({
    type: [WikiClusterRef],
    nullable: true,
    description: `What the wiki is about: its groups of pages, the largest first. ${WHOLE}`,
    args: { first: t.arg.int(FIRST_CLUSTERS.options("The most clusters to return.")) },
    resolve: (workspace, args) => {
      const first = FIRST_CLUSTERS.read(args.first);
      return workspace.whole((wiki) =>
        after(clusteringOf(wiki), ({ clusters }) => clusters.slice(0, first).map((cluster) => ({ wiki, cluster }))),
      );
    },
  }),
);

builder.objectField(WikiPageRef, "cluster", (t) =>
  t.field({
    type: WikiClusterRef,
    nullable: true,
    description: `The cluster that it is in. Null for a page that is in none. ${WHOLE}`,
    resolve: ({ wiki, guid }) =>
      wiki.whole(() =>
        after(clusteringOf(wiki), (clustering) => {
          const cluster = clustering.of(guid);
          return cluster && { wiki, cluster };
        }),
      ),
  }),
);
