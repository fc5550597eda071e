import { parseTime } from "../../primitives/time.ts";
import type { Stamp } from "../../sources/tiro/rest/client.ts";
import { type Edge, type Mention, type Node, ROW_FIELDS, type Row } from "../../sources/tiro/rest/wire.ts";
import type { Pager } from "../pager.ts";

/** How far Tiro's `updatedAt` may lag behind the moment at which a change shows. */
export const LAG_MS = 60_000;

const NODE_FIELDS = ["canonicalName", "pageType", "extractionStatus", "mentionCountVisible"] as const;

/** What was fetched for one state of a page. A change replaces it whole, so a late reply lands in the discarded one. */
export interface Parts {
  /** Only a call sent at or after this time may fill them. */
  since: number;
  bytes: number;
  edges?: Edge[];
  aliases?: string[];
  mentions?: Pager<Mention>;
}

/** All that is known of one page. Once it has a node or a row, it never loses them: an operation may hold it. */
export class PageRecord {
  readonly guid: string;
  node: Node | undefined;
  row: Row | undefined;
  parts: Parts;
  /** When the newest row, and the newest node, were asked for. */
  #rowAt = -Infinity;
  #nodeAt = -Infinity;
  /** When it was last seen to be true. Without a row, that is when its oldest content was. */
  confirmedAt: number;

  constructor(guid: string, madeAt: number) {
    this.guid = guid;
    this.parts = { since: madeAt, bytes: 0 };
    this.confirmedAt = madeAt;
  }

  /** Takes a row unless it has a newer one, and tells whether its content changed. */
  takeRow(row: Row, stamp: Stamp): boolean {
    if (stamp.sentAt <= this.#rowAt) return false;
    this.#rowAt = stamp.sentAt;
    this.confirmedAt = stamp.sentAt;
    const isChanged = !this.row || !isSameRow(this.row, row);
    if (isChanged) {
      if (this.row || !this.#partsFit(row, stamp)) this.dropParts(stamp.sentAt);
      this.row = row;
    }
    if (stamp.sentAt >= this.#nodeAt) this.node = this.row;
    return isChanged;
  }

  /** Takes a node unless it knows better, and tells whether its content changed. A node confirms no row. */
  takeNode(node: Node, { sentAt }: Stamp): boolean {
    if (sentAt <= Math.max(this.#rowAt, this.#nodeAt)) return false;
    this.#nodeAt = sentAt;
    const known = this.node;
    if (known && NODE_FIELDS.every((field) => known[field] === node[field])) return false;
    if (known && known.mentionCountVisible !== node.mentionCountVisible) this.dropParts(sentAt);
    this.node = { ...known, ...node };
    this.confirmedAt = Math.min(this.confirmedAt, sentAt);
    return true;
  }

  dropParts(since: number): void {
    this.parts = { since, bytes: 0 };
  }

  /** Whether what was fetched before the first row came is of the state that the row shows. */
  #partsFit(row: Row, { sentAt, sourceTime }: Stamp): boolean {
    const { since, edges, mentions } = this.parts;
    const madeAtSource = sourceTime - (sentAt - since);
    const mentionCount = mentions?.isComplete ? mentions.items.length : this.node?.mentionCountVisible;
    return (
      !!row.updatedAt &&
      parseTime(row.updatedAt) < madeAtSource - LAG_MS &&
      (!edges || countEnds(edges, this.guid) === linkCount(row)) &&
      (!mentions || mentionCount === row.mentionCountVisible)
    );
  }
}

export function isSameRow(a: Row, b: Row): boolean {
  return a === b || ROW_FIELDS.every((field) => (a[field] ?? null) === (b[field] ?? null));
}

/** How many links end at the page, or undefined where its row does not say. */
export function linkCount(row: Row | undefined): number | undefined {
  return row?.linkCountIn == null || row.linkCountOut == null ? undefined : row.linkCountIn + row.linkCountOut;
}

/** `linkCount`, as `edges` have it. A link from the page to itself ends there twice. */
export function countEnds(edges: Edge[], guid: string): number {
  return edges.reduce(
    (sum, edge) => sum + Number(edge.sourcePageGuid === guid) + Number(edge.targetPageGuid === guid),
    0,
  );
}
