import type { Answer } from "../sources/tiro/rest/client.ts";
import { contractError } from "../sources/tiro/rest/read-reply.ts";
import type { RouteName } from "../sources/tiro/rest/routes.ts";
import type { List } from "../sources/tiro/rest/wire.ts";

/** How far one of Tiro's lists has been read. Several operations may push the same one forward. */
export class Pager<Item extends { guid: string }> {
  readonly items: Item[] = [];
  isComplete = false;
  readonly #route: RouteName;
  readonly #cursors: string[] = [];

  constructor(route: RouteName) {
    this.#route = route;
  }

  get replies(): number {
    return this.#cursors.length + Number(this.isComplete);
  }

  /** Reads one more reply, and gives it with the items that are new. An insertion upstream repeats some. */
  async advance(fetch: (cursor?: string) => Promise<Answer<List<Item>>>): Promise<Answer<Item[]>> {
    const position = this.replies;
    const answer = await fetch(this.#cursors.at(-1));
    if (position !== this.replies) return { ...answer, data: [] };

    const { content, nextCursor } = answer.data;
    if (nextCursor && this.#cursors.includes(nextCursor)) throw contractError(this.#route, "its nextCursor repeats");
    if (nextCursor) this.#cursors.push(nextCursor);
    else this.isComplete = true;

    const added = new Map(content.map((item) => [item.guid, item]));
    for (const { guid } of this.items) added.delete(guid);
    for (const item of added.values()) this.items.push(item);
    return { ...answer, data: [...added.values()] };
  }
}
