import { type LocalList, sqlList, whereOf } from "./list.ts";
import type { Link, PageOrder } from "./model.ts";
import type { Storage } from "./storage/storage.ts";

export type LinkDirection = "IN" | "OUT" | "UNDIRECTED";

export interface LinkFilter {
  direction?: LinkDirection;
  type?: string;
  /** By the page at the other end. */
  orderBy?: PageOrder;
  /** One link for each neighbour, a typed one before `links_to`. */
  isDistinct?: boolean;
  /** Only the links with this page. */
  other?: string;
}

/** Which links a walk follows. By default, all between listed pages. */
export interface Reach {
  /** A directed link is followed only from its source. */
  isOutwardOnly?: boolean;
  /** Only the links with these guids, and in this order. */
  only?: string[];
  /** The pages have not been listed, so one that has no row may well exist. */
  isUnlisted?: boolean;
}

/** A step from a page to a neighbour. */
export interface Step {
  from: string;
  to: string;
  /** How many links the neighbour has. */
  linkCount: number;
}

const COLUMNS = ["guid", "source", "target", "type", "isDirectional", "labelEn", "labelKo"] as const;
const SELECTED = COLUMNS.map((column) => `l.${column}`).join();

const DIRECTIONS = {
  IN: "(target = :page OR NOT isDirectional)",
  OUT: "(source = :page OR NOT isDirectional)",
  UNDIRECTED: "NOT isDirectional",
};
/** A page that is gone comes last. */
const RANKS = { MOST_MENTIONED: "ifnull(mentionRank, 1)", RECENTLY_UPDATED: "ifnull(updateRank, 1e16)" };

function toLink({ guid, source, target, type, isDirectional, labelEn, labelKo }: Link): Link {
  return { guid, source, target, type, isDirectional: !!isDirectional, labelEn, labelKo };
}

/** All links, or those whose guids are in `:only`, each with its `place` there. */
function linksIn(only: string[] | undefined): string {
  if (!only) return "(SELECT *, 0 AS place FROM links)";
  return "(SELECT links.*, j.key AS place FROM json_each(:only) j CROSS JOIN links ON guid = j.value)";
}

export class Links {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** A page's links, by guid unless the filter orders them. */
  of(page: string, filter: LinkFilter = {}): LocalList<Link> {
    const storage = this.#storage;
    const { direction, type, orderBy, isDistinct, other } = filter;
    const name = `links ${JSON.stringify(filter)}`;
    return sqlList(
      storage.db,
      (key, read) =>
        orderBy ? storage.recall(`${name}${key} ${page}`, read) : storage.recallOfPage(page, name + key, read),
      () => {
        const passing = whereOf([
          other === undefined
            ? "(source = :page OR target = :page)"
            : "(source = :page AND target = :other OR source = :other AND target = :page)",
          direction !== undefined && DIRECTIONS[direction],
          type !== undefined && "type = :type",
        ]);
        const nth =
          "row_number() OVER (PARTITION BY iif(source = :page, target, source) ORDER BY type = 'links_to', guid)";
        return {
          select: SELECTED,
          from: `(SELECT *, iif(source = :page, target, source) AS other, ${isDistinct ? nth : 1} AS nth FROM links ${passing}) l
                 LEFT JOIN pages ON pages.guid = other`,
          where: ["nth = 1"],
          // A neighbour keeps its place whichever of its links stands for it.
          order: [...(orderBy ? [RANKS[orderBy]] : []), isDistinct ? "other" : "l.guid"],
          parameters: { page, type, other },
          toItem: toLink,
        };
      },
    );
  }

  /** Every link between two pages of the wiki, by guid. */
  all(type?: string): LocalList<Link> {
    const isPage = (end: string): string => `EXISTS (SELECT 1 FROM pages WHERE pages.guid = ${end} AND isListed)`;
    return sqlList(
      this.#storage.db,
      (key, read) => (key === "count" ? this.#storage.recall(`link count ${JSON.stringify(type)}`, read) : read()),
      () => ({
        select: SELECTED,
        from: "links l",
        where: [type !== undefined && "type = :type", isPage("source"), isPage("target")],
        order: ["l.guid"],
        parameters: { type },
        toItem: toLink,
      }),
    );
  }

  /** The links with both ends among `pages`: in the order of `only`, or else in that of their sources. */
  among(pages: string[], only?: string[]): Link[] {
    return this.#storage.db
      .all<Link>(
        `SELECT ${SELECTED} FROM json_each(:pages) AS given JOIN ${linksIn(only)} l ON source = given.value
         WHERE +target IN (SELECT value FROM json_each(:pages)) ORDER BY place, given.key, l.guid`,
        { pages, only },
      )
      .map(toLink);
  }

  /** The steps that lead on from `pages`: in the order of `only`, or else to the most mentioned neighbours first. */
  stepsFrom(pages: string[], { isOutwardOnly = false, only, isUnlisted = false }: Reach): Step[] {
    return this.#storage.db.all(
      `WITH steps AS (
         SELECT source AS "from", target AS "to", place FROM ${linksIn(only)} WHERE source IN (SELECT value FROM json_each(:pages))
         UNION SELECT target, source, place FROM ${linksIn(only)}
         WHERE target IN (SELECT value FROM json_each(:pages)) AND NOT (:isOutwardOnly AND isDirectional))
       SELECT "from", "to", ifnull(linkCount, 0) AS linkCount FROM steps LEFT JOIN pages ON guid = "to"
       WHERE isListed OR :isUnlisted ORDER BY place, ifnull(mentionRank, 0), ifnull(sortKey, "to"), "from"`,
      { pages, isOutwardOnly, only, isUnlisted },
    );
  }

  /** Those of `guids` that it has. */
  get(guids: string[]): Link[] {
    const sql = `SELECT ${SELECTED} FROM links l WHERE guid IN (SELECT value FROM json_each(:guids))`;
    return this.#storage.db.all<Link>(sql, { guids }).map(toLink);
  }

  put(links: Link[]): void {
    const rows = links.map((link) => COLUMNS.map((column) => link[column]));
    this.#storage.db.put("links", COLUMNS, rows);
    this.#changed(links);
  }

  remove(links: Link[]): void {
    const guids = links.map(({ guid }) => guid);
    this.#storage.db.run("DELETE FROM links WHERE guid IN (SELECT value FROM json_each(:guids))", { guids });
    this.#changed(links);
  }

  #changed(links: Link[]): void {
    if (links.length > 0) this.#storage.change();
    for (const { source, target } of links) {
      this.#storage.forgetPage(source);
      this.#storage.forgetPage(target);
    }
  }
}
