// What every format holds. Not every reader takes a graph with edges of both kinds, so all edges are written as
// directed, and `isDirectional` says whether the direction means anything.
import type { Key, LocalList } from "../../mirror/list.ts";
import type { Mirror } from "../../mirror/mirror.ts";
import { isRow } from "../../mirror/pages.ts";
import { type Clustering, nameOf } from "../../wiki/clusters/clustering.ts";

const BATCH = 1000;

export const NODE_ATTRIBUTES = {
  name: "string",
  pageType: "string",
  entitySubtype: "string",
  mentionCount: "long",
  incomingLinkCount: "long",
  outgoingLinkCount: "long",
  cluster: "string",
  clusterName: "string",
} as const;
export const EDGE_ATTRIBUTES = { linkType: "string", isDirectional: "boolean" } as const;

/** One that is undefined is left out. */
export type Value = string | number | boolean | undefined;

export interface Node {
  key: string;
  attributes: Record<keyof typeof NODE_ATTRIBUTES, Value>;
}

export interface Edge {
  key: string;
  source: string;
  target: string;
  attributes: Record<keyof typeof EDGE_ATTRIBUTES, Value>;
}

/** Its nodes and edges are read from the mirror as they are taken, and can be taken once. */
export interface Graph {
  name: string;
  nodes: Iterable<Node>;
  edges: Iterable<Edge>;
}

/** Gives the lines of a file. */
export type Format = (graph: Graph) => Iterable<string>;

export function graphOf(name: string, mirror: Mirror, clustering: Clustering): Graph {
  return { name, nodes: nodesOf(mirror, clustering), edges: edgesOf(mirror) };
}

function* nodesOf(mirror: Mirror, clustering: Clustering): Generator<Node> {
  for (const guid of inBatches(mirror.pages.list({}, "MOST_MENTIONED"))) {
    const summary = mirror.pages.read(guid)?.row;
    const row = isRow(summary) ? summary : undefined;
    const cluster = clustering.of(guid);
    yield {
      key: guid,
      attributes: {
        name: summary?.name,
        pageType: summary?.pageType,
        entitySubtype: summary?.subtype ?? undefined,
        mentionCount: summary?.mentionCount ?? undefined,
        incomingLinkCount: row?.incomingLinkCount ?? undefined,
        outgoingLinkCount: row?.outgoingLinkCount ?? undefined,
        cluster: cluster?.[0],
        clusterName: cluster && nameOf(cluster, mirror),
      },
    };
  }
}

function* edgesOf(mirror: Mirror): Generator<Edge> {
  for (const { guid, source, target, type, isDirectional } of inBatches(mirror.links.all()))
    yield { key: guid, source, target, attributes: { linkType: type, isDirectional } };
}

function* inBatches<Item>(list: LocalList<Item>): Generator<Item> {
  let after: Key | undefined;
  do {
    const entries = list.read(after, BATCH);
    for (const { item } of entries) yield item;
    after = entries[BATCH - 1]?.key;
  } while (after);
}
