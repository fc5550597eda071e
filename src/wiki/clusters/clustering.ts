import type { Mirror } from "../../mirror/mirror.ts";

const PAGES_IN_NAME = 3;

/** The guids of two pages or more, the most central first. */
export type Cluster = readonly [string, string, ...string[]];

/** A wiki's clusters, at one time. */
export class Clustering {
  /** The largest first, and those of mere attendees last. */
  readonly clusters: readonly Cluster[];
  readonly #byPage = new Map<string, Cluster>();

  constructor(groups: (readonly string[])[]) {
    this.clusters = groups.filter((group): group is Cluster => group.length >= 2);
    for (const cluster of this.clusters) for (const guid of cluster) this.#byPage.set(guid, cluster);
  }

  of(page: string): Cluster | undefined {
    return this.#byPage.get(page);
  }

  without(pages: string[]): Clustering {
    const gone = new Set(pages.filter((guid) => this.#byPage.has(guid)));
    if (gone.size === 0) return this;
    return new Clustering(this.clusters.map((cluster) => cluster.filter((guid) => !gone.has(guid))));
  }
}

export function nameOf(cluster: Cluster, { pages }: Mirror): string {
  return cluster
    .slice(0, PAGES_IN_NAME)
    .flatMap((guid) => pages.get(guid)?.row?.name ?? [])
    .join(", ");
}
