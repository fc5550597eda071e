import { isWikiError, WikiError } from "../errors.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Answer } from "../sources/tiro/rest/client.ts";
import { contractError } from "../sources/tiro/rest/read-reply.ts";
import { type Call, REPLY_LIMIT, type RouteName } from "../sources/tiro/rest/routes.ts";
import type { Edge, Graph, Mention, Node, Row } from "../sources/tiro/rest/wire.ts";
import { weigh } from "./cache/cache.ts";
import { countEnds, linkCount, type PageRecord, type Parts } from "./cache/record.ts";
import { Pager } from "./pager.ts";
import type { Wiki } from "./wiki.ts";

interface Detail {
  row: Row;
  aliases?: string[];
  /** Only where they are all there. */
  edges?: Edge[];
}

/** A reference to a page. Each method asks for the least that can answer it, and is synchronous on cached data. */
export class Page {
  readonly wiki: Wiki;
  readonly record: PageRecord;
  /** A page that is known to be linked with this one. */
  via: string | undefined;
  #detail: Promise<Detail> | undefined;
  #edges: Promise<Edge[]> | undefined;
  #mentions: { pager: Pager<Mention>; parts: Parts } | undefined;

  constructor(wiki: Wiki, record: PageRecord) {
    this.wiki = wiki;
    this.record = record;
  }

  get guid(): string {
    return this.record.guid;
  }

  /** Its links, if they can be had without a call. */
  get knownEdges(): Edge[] | undefined {
    return this.record.parts.edges ?? (linkCount(this.record.row) === 0 ? [] : undefined);
  }

  node(): Maybe<Node> {
    return this.record.node ?? this.wiki.loader.load({ page: this, need: "node" });
  }

  row(): Maybe<Row> {
    return this.record.row ?? this.wiki.loader.load({ page: this, need: "row" });
  }

  aliases(): Maybe<string[]> {
    if (this.record.row?.aliasCount === 0) return [];
    return this.record.parts.aliases ?? this.#fetchAliases();
  }

  /** All of its links, ordered by guid. */
  edges(): Maybe<Edge[]> {
    const known = this.knownEdges;
    if (known) return known;
    if (this.#edges) return this.#edges;
    const read: Promise<Edge[]> = this.#fetchEdges().finally(() => this.wiki.linkReads.delete(read));
    this.wiki.linkReads.add(read);
    this.#edges = read;
    return read;
  }

  /** The page at the other end of one of its links. */
  across(edge: Edge): Page {
    const other = this.wiki.page(edge.sourcePageGuid === this.guid ? edge.targetPageGuid : edge.sourcePageGuid);
    other.via ??= this.guid;
    return other;
  }

  /** Its mentions in the source's order: all of them, or as many as `isEnough` is content with. */
  mentions(isEnough?: (mentions: Mention[]) => boolean): Maybe<Mention[]> {
    if (this.record.node?.mentionCountVisible === 0) return [];
    const { parts } = this.record;
    parts.mentions ??= new Pager("pages/{guid}/mentions");
    // One operation keeps to one state of the list, even if the page changes under it.
    this.#mentions ??= { pager: parts.mentions, parts };
    const { pager } = this.#mentions;
    if (pager.isComplete || isEnough?.(pager.items)) return pager.items;
    return this.#fetchMentions(pager, this.#mentions.parts).then(() => this.mentions(isEnough));
  }

  /** The single-page route, which gives the row, the aliases and the links at once. */
  detail(): Promise<Detail> {
    this.#detail ??= this.#fetchDetail();
    return this.#detail;
  }

  /** Files the page's links from a graph around it, if its row shows that they are all there, and gives them. */
  takeEdges(graph: Answer<Graph>): Edge[] | undefined {
    const count = linkCount(this.record.row);
    const edges = this.#own(graph.data.edges);
    if (count === undefined || countEnds(edges, this.guid) < count) return undefined;
    this.#file({ edges }, graph.sentAt);
    return edges;
  }

  /** Rethrows a call's failure. A 404 for a known page may mean a wrongly inferred route, so a documented one decides. */
  async explain(error: unknown, route: RouteName): Promise<never> {
    if (!isWikiError(error, "NOT_FOUND")) throw error;
    if (this.record.node && route !== "pages/{guid}/mentions") {
      await this.#call(this.wiki.routes.mentions(this.guid), this.record.parts);
      throw contractError(route, "HTTP 404 for a page that exists");
    }
    this.wiki.store.forget(this.guid);
    throw new WikiError(`No page has the guid ${JSON.stringify(this.guid)}.`, { code: "NOT_FOUND" });
  }

  async #fetchDetail(): Promise<Detail> {
    const answer = await this.#call(this.wiki.routes.page(this.guid), this.record.parts);
    const { aliases, links, ...row } = answer.data;
    this.wiki.store.putRow(this.record, row, answer);
    const own = links && this.#own(links);
    const edges = own && countEnds(own, this.guid) >= (linkCount(row) ?? 0) ? own : undefined;
    this.#file({ aliases, edges }, answer.sentAt);
    return { row, aliases, edges };
  }

  async #fetchAliases(): Promise<string[]> {
    const { aliases } = await this.detail();
    if (!aliases) throw contractError("pages/{guid}", "it has no list of aliases");
    return aliases;
  }

  /**
   * `around` names the neighbours too, so it goes first wherever that saves a call and a row can vouch for it.
   * Both routes are inferred, and each stands in for the other.
   */
  async #fetchEdges(): Promise<Edge[]> {
    const isAroundCheaper = !this.wiki.catalog && (linkCount(this.record.row) ?? Infinity) < REPLY_LIMIT;
    const routes = [() => this.#edgesAround(), async () => (await this.detail()).edges];
    let mismatch: unknown;
    for (const route of isAroundCheaper ? routes : routes.toReversed()) {
      try {
        const edges = await route();
        if (edges) return edges;
      } catch (error) {
        if (!isWikiError(error, "UPSTREAM_CONTRACT", "BAD_USER_INPUT")) throw error;
        mismatch = error;
      }
    }
    throw mismatch ?? contractError("pages/{guid}", "it holds fewer links than the page's row counts");
  }

  async #edgesAround(): Promise<Edge[] | undefined> {
    if (!this.record.row) return undefined;
    const graph = await this.#call(this.wiki.routes.around(this.guid, 1), this.record.parts);
    for (const node of graph.data.nodes) this.wiki.pageOfNode(node, graph);
    return this.takeEdges(graph);
  }

  async #fetchMentions(pager: Pager<Mention>, parts: Parts): Promise<void> {
    try {
      const added = await pager.advance((cursor) => this.#call(this.wiki.routes.mentions(this.guid, cursor), parts));
      parts.bytes += weigh(added.data);
      this.wiki.store.reweigh(this.record);
    } catch (error) {
      // The kept cursor may be what is wrong, so the next operation starts over.
      if (isWikiError(error, "BAD_USER_INPUT", "UPSTREAM_CONTRACT")) parts.mentions = undefined;
      throw error;
    }
  }

  #call<Data>(call: Call<Data>, parts: Parts): Promise<Answer<Data>> {
    const answer = this.wiki.call(call, Math.max(parts.since, this.wiki.freshSince));
    return answer.catch((error) => this.explain(error, call.route));
  }

  #file({ aliases, edges }: Pick<Parts, "aliases" | "edges">, sentAt: number): void {
    const { parts } = this.record;
    if (sentAt < parts.since) return;
    parts.bytes += weigh([parts.aliases ? null : aliases, parts.edges ? null : edges]);
    parts.aliases ??= aliases;
    parts.edges ??= edges;
    this.wiki.store.reweigh(this.record);
  }

  #own(edges: Edge[]): Edge[] {
    const own = edges.filter((edge) => edge.sourcePageGuid === this.guid || edge.targetPageGuid === this.guid);
    return [...new Map(own.map((edge) => [edge.guid, edge])).values()].sort((a, b) => (a.guid < b.guid ? -1 : 1));
  }
}
