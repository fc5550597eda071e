import { LRUCache } from "lru-cache";

const MAX_CHARACTERS = 8_000_000;

export interface Recent<Value> {
  value: Value;
  sentAt: number;
}

/** What the mirror has no place for, such as the hits of a search. It is simply kept for `--fresh`. */
export class RecentReplies {
  readonly #replies = new LRUCache<string, Recent<unknown>>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (reply, key) => 100 + key.length + JSON.stringify(reply).length,
  });
  readonly #owners = new WeakMap<object, number>();
  #count = 0;

  /** Only the `owner` that put a reply finds it. */
  get<Value>(owner: object, key: string, notBefore: number): Recent<Value> | undefined {
    const reply = this.#replies.get(this.#keyOf(owner, key));
    return reply && reply.sentAt >= notBefore ? (reply as Recent<Value>) : undefined;
  }

  put<Value>(owner: object, key: string, reply: Recent<Value>): Recent<Value> {
    if (!this.get(owner, key, reply.sentAt)) this.#replies.set(this.#keyOf(owner, key), reply);
    return reply;
  }

  #keyOf(owner: object, key: string): string {
    if (!this.#owners.has(owner)) this.#owners.set(owner, this.#count++);
    return `${this.#owners.get(owner)} ${key}`;
  }
}
