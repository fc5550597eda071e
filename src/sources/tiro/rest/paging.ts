import type { Answer } from "./client.ts";
import { contractError } from "./read-reply.ts";
import type { RouteName } from "./routes.ts";
import type { List } from "./wire.ts";

/** Two million items. A list that goes on past that will never end. */
const MAX_REPLIES = 10_000;

/** Follows one of Tiro's lists by its cursors, and refuses to go round in a circle. */
export class Paginator {
  /** For the next reply. */
  cursor: string | undefined;
  isDone = false;
  readonly #route: RouteName;
  readonly #used = new Set<string | undefined>();

  constructor(route: RouteName, cursor?: string) {
    this.#route = route;
    this.cursor = cursor;
  }

  /** Takes the `nextCursor` of the reply for `cursor`. */
  advance(next: string | null | undefined): void {
    this.#used.add(this.cursor);
    if (next && this.#used.has(next)) throw contractError(this.#route, "its nextCursor repeats");
    if (this.#used.size > MAX_REPLIES) throw contractError(this.#route, "its list does not end");
    this.cursor = next || undefined;
    this.isDone = !next;
  }
}

/** Each reply of a list, from `cursor` to its end. */
export async function* repliesOf<Item>(
  route: RouteName,
  fetch: (cursor?: string) => Promise<Answer<List<Item>>>,
  cursor?: string,
): AsyncGenerator<Answer<Item[]>> {
  for (const paging = new Paginator(route, cursor); !paging.isDone; ) {
    const answer = await fetch(paging.cursor);
    paging.advance(answer.data.nextCursor);
    yield { ...answer, data: answer.data.content };
  }
}
