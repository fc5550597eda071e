import type { List } from "../../mirror/list.ts";
import type { Mention, Period } from "../../mirror/model.ts";
import type { PageFilter } from "../../mirror/pages.ts";
import { now } from "../../primitives/clock.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import type { GraphPart, Remote, SeedFilter } from "../source.ts";
import type { MentionLoader } from "./mention-loader.ts";
import { recall } from "./recall.ts";
import { type Call, REPLY_LIMIT } from "./rest/routes.ts";
import type { Graph } from "./rest/wire.ts";
import { RowLoader } from "./row-loader.ts";
import type { RunParts } from "./run-parts.ts";

/** Tiro's own searches, slices and orders, for one run. Every reply also goes into the mirror. */
export class TiroRemote implements Remote {
  readonly rows: RowLoader;
  readonly #parts: RunParts;
  readonly #mentions: MentionLoader;

  constructor(parts: RunParts, mentions: MentionLoader) {
    this.rows = new RowLoader(parts);
    this.#parts = parts;
    this.#mentions = mentions;
  }

  search(q: string, limit: number, type?: string): Maybe<string[]> {
    const { routes, writer } = this.#parts.wiki;
    const hits = recall(this.#parts, routes.pages({ q, type }, undefined, limit), "search", (answer) => {
      const rows = answer.data.content.slice(0, limit);
      writer.putRows(rows, answer);
      return rows.map(({ guid }) => guid);
    });
    return after(hits, ({ value }) => value);
  }

  seed({ folderId, ...filter }: SeedFilter, limit: number): Maybe<GraphPart> {
    return this.#graph(this.#parts.wiki.routes.seed(filter, Math.min(limit, REPLY_LIMIT), folderId));
  }

  walk(guid: string, route: "around" | "expand", hops: number): Maybe<GraphPart> {
    return this.#graph(this.#parts.wiki.routes[route](guid, hops), guid);
  }

  among(guids: string[]): Maybe<GraphPart> {
    return this.#graph(this.#parts.wiki.routes.links(guids));
  }

  pagesInOrder(filter: PageFilter): List<string> {
    return this.rows.inOrder(filter);
  }

  mentionsInOrder(guid: string, period: Period): List<Mention> {
    return this.#mentions.inOrder(guid, period);
  }

  keepListing(): void {
    const { listing, settings } = this.#parts.wiki;
    if (listing.listedAt < now() - Math.max(settings.confirmMs, 60_000)) listing.start();
  }

  #graph(call: Call<Graph>, focus?: string): Maybe<GraphPart> {
    const { wiki, holdings } = this.#parts;
    const graph = recall(
      this.#parts,
      call,
      "graph",
      (answer) => {
        const holdsOwnLinks = call.route === "graph/around" && focus !== undefined && holdings.row(focus);
        wiki.writer.putGraph(answer, holdsOwnLinks ? focus : undefined);
        const { pages, links } = answer.data;
        return { pages: [...new Set(pages.map(({ guid }) => guid))], links, isCapped: pages.length >= REPLY_LIMIT };
      },
      focus,
    );
    return after(graph, ({ value }) => value);
  }
}
