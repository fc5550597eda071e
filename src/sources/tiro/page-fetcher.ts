import { isWikiError } from "../../errors.ts";
import { linkEnds } from "../../mirror/model.ts";
import { isRow } from "../../mirror/pages.ts";
import { isCurrent, type MentionReading } from "../../mirror/tiro/reads.ts";
import { noSuchPage } from "../not-found.ts";
import type { Answer } from "./rest/client.ts";
import { Paginator } from "./rest/paging.ts";
import { contractError } from "./rest/read-reply.ts";
import { type Call, REPLY_LIMIT, type RouteName } from "./rest/routes.ts";
import type { TiroWiki } from "./wiki.ts";

/** Makes a call, or joins one that was sent at or after `notBefore`. */
export type Send = <Data>(call: Call<Data>, notBefore: number) => Promise<Answer<Data>>;

/** One reading of a page's mentions, a reply at a time. */
export interface MentionFetch {
  readonly reading: MentionReading;
  readonly isDone: boolean;
  next(): Promise<void>;
}

/** Fetches one page's parts into the mirror, for a run or for the sync. It knows which route gives what. */
export class PageFetcher {
  readonly send: Send;
  readonly #wiki: TiroWiki;
  readonly #pages = new Map<string, Promise<{ hasAliases: boolean; hasLinks: boolean }>>();

  constructor(wiki: TiroWiki, send: Send) {
    this.#wiki = wiki;
    this.send = send;
  }

  /** The single-page route, which gives the row, the aliases, the links and often the mentions. It is called once. */
  page(guid: string): Promise<{ hasAliases: boolean; hasLinks: boolean }> {
    const { routes, writer } = this.#wiki;
    const fetched =
      this.#pages.get(guid) ??
      this.about(guid, routes.page(guid)).then((answer) => ({
        hasLinks: writer.putPage(guid, answer),
        hasAliases: answer.data.aliases !== undefined || answer.data.row.aliasCount === 0,
      }));
    this.#pages.set(guid, fetched);
    return fetched;
  }

  async aliases(guid: string): Promise<void> {
    if (!(await this.page(guid)).hasAliases) throw contractError("pages/{guid}", "it has no list of aliases");
  }

  /**
   * `around` names the neighbours too, so it goes first where their names are wanted and a row can show that it is whole. Both
   * routes are inferred, and each stands in for the other.
   */
  async links(guid: string, wantsNames: boolean): Promise<void> {
    const { routes, writer, mirror } = this.#wiki;
    const ends = (): number | undefined => {
      const row = mirror.pages.get(guid)?.row;
      return isRow(row) ? linkEnds(row) : undefined;
    };
    const ways = [
      async () => ends() !== undefined && writer.putGraph(await this.about(guid, routes.around(guid, 1)), guid),
      async () => (await this.page(guid)).hasLinks,
    ];
    let mismatch: unknown;
    for (const way of wantsNames && (ends() ?? Infinity) < REPLY_LIMIT ? ways : ways.toReversed()) {
      try {
        if (await way()) return;
      } catch (error) {
        if (!isWikiError(error, "UPSTREAM_CONTRACT", "BAD_USER_INPUT")) throw error;
        mismatch = error;
      }
    }
    throw mismatch ?? contractError("pages/{guid}", "it holds fewer links than the page's row counts");
  }

  /**
   * Goes on from where an earlier reading stopped, if that began at or after `resumeSince`. Mentions that were all read
   * at or after `readSince` need only the new ones found.
   */
  mentions(guid: string, resumeSince: number, readSince: number): MentionFetch {
    const { routes, writer, mirror } = this.#wiki;
    const reads = mirror.reads.of(guid);
    const begun = reads.unfinished;
    const isResumed = begun && isCurrent(reads, begun.startedAt) && begun.startedAt >= resumeSince;
    const reading: MentionReading = isResumed ? { ...begun } : { startedAt: Infinity, count: 0 };
    const paging = new Paginator("pages/{guid}/mentions", reading.cursor);
    let step: Promise<void> | undefined;

    const advance = async (): Promise<void> => {
      try {
        const answer = await this.about(guid, routes.mentions(guid, paging.cursor));
        reading.startedAt = Math.min(reading.startedAt, answer.sentAt);
        paging.advance(answer.data.nextCursor);
        fetch.isDone = writer.putMentions(
          guid,
          { ...answer, data: answer.data.content },
          reading,
          paging.cursor,
          readSince,
        );
        step = undefined;
      } catch (error) {
        if (isWikiError(error, "BAD_USER_INPUT", "UPSTREAM_CONTRACT")) writer.dropReading(guid);
        throw error;
      }
    };
    const fetch = {
      reading,
      isDone: false,
      // Fields that need the same reply share it, and a failure stands.
      next: () => {
        step ??= advance();
        return step;
      },
    };
    return fetch;
  }

  /** Makes a call about one page, and acts on a 404. */
  async about<Data>(guid: string, call: Call<Data>): Promise<Answer<Data>> {
    try {
      return await this.send(call, this.#wiki.mirror.reads.of(guid).changedAt);
    } catch (error) {
      if (!isWikiError(error, "NOT_FOUND")) throw error;
      throw await this.#explain(guid, call.route);
    } finally {
      this.#wiki.shared?.offer({ kind: "page", guid });
    }
  }

  /** A 404 for a known page may mean a wrongly inferred route, so a documented one decides. */
  async #explain(guid: string, route: RouteName): Promise<Error> {
    const { routes, writer, mirror } = this.#wiki;
    if (mirror.pages.get(guid)?.row && route !== "pages/{guid}/mentions") {
      await this.about(guid, routes.mentions(guid));
      return contractError(route, "HTTP 404 for a page that exists");
    }
    writer.remove(guid);
    return noSuchPage(guid);
  }
}
