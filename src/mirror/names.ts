import { posix } from "node:path";
import type { PageRecord } from "./pages.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName, wordsOf } from "./text/fold.ts";
import { parseBatch } from "./ties.ts";

export const NAME_RANK = { name: 0, alias: 1, file: 2, guid: 3 } as const;

/** One thing that a page is called. */
export interface Name {
  page: string;
  rank: number;
  /** As `foldName` gives it. */
  key: string;
  /** Its words as a search folds them, with a space between each two. */
  words: string;
  mentionRank: number;
  sortKey: string;
}

/** Names, aliases and file names, for finding a page. */
export class Names {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** The guids of the pages with exactly that name, or that alias. */
  pagesCalled(name: string, rank: number): string[] {
    const key = foldName(name);
    return this.#storage.recall(`called ${rank} ${key}`, () =>
      this.#storage.db.column(
        `SELECT page FROM names JOIN pages ON guid = page WHERE key = :key AND rank = :rank AND isListed
         ORDER BY position, sortKey`,
        { key, rank },
      ),
    );
  }

  /** The one page with that name or alias, if there is exactly one. */
  onlyPageCalled(name: string): string | undefined {
    const [guid, rival] = new Set([NAME_RANK.name, NAME_RANK.alias].flatMap((rank) => this.pagesCalled(name, rank)));
    return rival === undefined ? guid : undefined;
  }

  /** What each listed page is called. */
  all(): { guid: string; name: string; aliases: string[]; isPerson: boolean }[] {
    const [json = "[]"] = this.#storage.db.column<string>(
      `SELECT json_group_array(json_array(guid, row ->> 'name', json(aliases), subtypeKey IS 'person')) FROM pages WHERE isListed`,
    );
    const rows = parseBatch<[string, string, string[], number]>(json);
    return rows.map(([guid, name, aliases, isPerson]) => ({ guid, name, aliases, isPerson: !!isPerson }));
  }

  /** The listed pages with a name or an alias among `keys`, and the people whose name starts or ends with one of them. */
  calledAny(keys: string[]): { key: string; page: string; isWhole: boolean; isPerson: boolean }[] {
    const people = this.#storage.recall("people's names", () =>
      this.#storage.db.all<{ key: string; page: string }>(
        `SELECT key, page FROM pages CROSS JOIN names ON page = guid
         WHERE subtypeKey = 'person' AND isListed AND rank = ${NAME_RANK.name} AND instr(key, ' ')`,
      ),
    );
    const whole = this.#storage.db.all<{ key: string; page: string; isPerson: number }>(
      `SELECT DISTINCT key, page, subtypeKey IS 'person' AS isPerson FROM names CROSS JOIN pages ON guid = page
       WHERE key IN (SELECT value FROM json_each(:keys)) AND rank < ${NAME_RANK.file} AND isListed`,
      { keys },
    );
    const wanted = new Set(keys);
    const parts = people.flatMap(({ key, page }) =>
      [key.slice(0, key.indexOf(" ")), key.slice(key.lastIndexOf(" ") + 1)]
        .filter((part) => wanted.has(part))
        .map((part) => ({ key: part, page, isWhole: false, isPerson: true })),
    );
    return [...whole.map(({ key, page, isPerson }) => ({ key, page, isWhole: true, isPerson: !!isPerson })), ...parts];
  }

  /** The names that hold a piece from each of `groups`, leaving aside spaces and punctuation, or whose key holds `key`. */
  holding(groups: string[][], key: string, type: string | undefined): Name[] {
    const pieces: Record<string, string> = {};
    const conditions = groups.map((group, index) =>
      group.map((piece, place) => {
        pieces[`piece${index}_${place}`] = piece;
        return `instr(letters, :piece${index}_${place})`;
      }),
    );
    const holdsAll = conditions.map((any) => `(${any.join(" OR ")})`).join(" AND ") || "false";
    return this.#storage.db.all(
      `SELECT page, rank, key, words, mentionRank, sortKey FROM names CROSS JOIN pages ON guid = page
       WHERE (${holdsAll} OR instr(key, :key)) AND rank < ${NAME_RANK.guid} AND ifnull(pageType = :type, true)`,
      { ...pieces, key, type },
    );
  }

  replace({ guid: page, name, aliases, path, otherGuids = [] }: PageRecord & { name: string }): void {
    const ranked = [[name], aliases, path === null ? [] : [posix.parse(path).name], otherGuids];
    const rows = ranked.flatMap((texts, rank) =>
      texts.map((text) => {
        const words = wordsOf(text);
        return [page, rank, foldName(text), words.join(" "), words.join("")];
      }),
    );
    this.remove(page);
    this.#storage.db.put("names", ["page", "rank", "key", "words", "letters"], rows);
  }

  remove(page: string): void {
    this.#storage.db.run("DELETE FROM names WHERE page = :page", { page });
  }
}
