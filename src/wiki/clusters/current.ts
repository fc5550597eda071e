import { WikiError } from "../../errors.ts";
import type { Mirror } from "../../mirror/mirror.ts";
import { now } from "../../primitives/clock.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../../sources/run.ts";
import type { Wiki } from "../wiki.ts";
import type { Clustering } from "./clustering.ts";
import { findClusters } from "./find.ts";

/** For this long after clusters are worked out, a change to the wiki does not have them worked out again. */
const REST_MS = 5000;

interface Latest {
  clustering: Clustering;
  /** The mirror's, when the reading began. */
  revision: number;
  /** The sync was complete by then. */
  isWhole: boolean;
  startedAt: number;
  endedAt: number;
}

/** One mirror's latest clusters, and the work on the next. */
class LatestClusters {
  readonly #mirror: Mirror;
  #found: Latest | undefined;
  #finding: Promise<void> | undefined;
  /** `#found`, less the pages that were gone at a later revision. */
  #pruned: { clustering: Clustering; revision: number } | undefined;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  for(run: Run, isWhole: boolean): Maybe<Clustering> {
    const { revision, ties } = this.#mirror;
    const found = this.#found;
    if (found?.revision === revision) return found.clustering;
    if (!found || !mayStandIn(found, run, isWhole)) {
      this.#finding ??= this.#find(isWhole).finally(() => {
        this.#finding = undefined;
      });
      return this.#finding.then(() => this.for(run, isWhole));
    }
    run.expireAt(found.endedAt + REST_MS);
    if (this.#pruned?.revision !== revision)
      this.#pruned = { clustering: found.clustering.without(ties.goneSince(found.revision)), revision };
    return this.#pruned.clustering;
  }

  async #find(isWhole: boolean): Promise<void> {
    const mirror = this.#mirror;
    const signal = mirror.retired;
    try {
      const start = { revision: mirror.revision, startedAt: now(), isWhole };
      this.#found = { ...start, clustering: await findClusters(mirror, signal), endedAt: now() };
      this.#pruned = undefined;
    } catch (error) {
      if (!signal.aborted) throw error;
      const message = "The wiki's mirror was closed while its clusters were being worked out. Try again.";
      throw new WikiError(message, { code: "UPSTREAM_UNAVAILABLE" });
    }
  }
}

/** Whether the clusters of an earlier revision will do. Those of half a wiki never stand in for the whole one's. */
function mayStandIn(found: Latest, run: Run, isWhole: boolean): boolean {
  if (isWhole && !found.isWhole) return false;
  return run.readsThrough ? found.startedAt >= run.startedAt : run.startedAt < found.endedAt + REST_MS;
}

const ofMirrors = new WeakMap<Mirror, LatestClusters>();
/** So that all the fields of one run agree. */
const ofRuns = new WeakMap<Wiki, Maybe<Clustering>>();

/** For a wiki that `whole` has let through. */
export function clusteringOf(wiki: Wiki): Maybe<Clustering> {
  const known = ofRuns.get(wiki);
  if (known) return known;
  const { mirror, reader, workspace } = wiki;
  const latest = ofMirrors.get(mirror) ?? new LatestClusters(mirror);
  ofMirrors.set(mirror, latest);
  const isWhole = !workspace.isPartial || after(reader.syncState(), ({ isComplete }) => isComplete);
  const clustering = after(isWhole, (isWhole) => latest.for(workspace.run, isWhole));
  ofRuns.set(wiki, clustering);
  return clustering;
}
