import { isWikiError } from "../../errors.ts";
import type { Maybe } from "../../primitives/maybe.ts";
import { ALL_ROWS } from "../need.ts";
import type { TiroReader } from "./reader.ts";
import type { Recent } from "./recent-replies.ts";
import type { Answer } from "./rest/client.ts";
import { type Call, keyOf } from "./rest/routes.ts";

/** The calls that one run makes to one wiki. Each is made once, and its failure stands for the whole run. */
export class RunCalls {
  readonly #reader: TiroReader;
  readonly #answers = new Map<string, Promise<Answer<unknown>>>();

  constructor(reader: TiroReader) {
    this.#reader = reader;
  }

  /** An identical call in flight is joined if it was sent at or after `notBefore`. */
  send<Data>(call: Call<Data>, notBefore = 0): Promise<Answer<Data>> {
    const key = keyOf(call);
    const answer = this.#answers.get(key) ?? this.#send(call, Math.max(notBefore, this.#repliedSince));
    this.#answers.set(key, answer);
    return answer as Promise<Answer<Data>>;
  }

  /**
   * A call whose reply is kept for `--fresh`, for all runs. `take` writes what the mirror has a place for, and gives the
   * rest. `use` tells apart two uses of one call. With `about`, a 404 is about that page.
   */
  recall<Data, Value>(
    call: Call<Data>,
    use: string,
    take: (answer: Answer<Data>) => Value,
    about?: string,
  ): Maybe<Recent<Value>> {
    const { wiki, run, fetcher } = this.#reader;
    const { recent, ttl } = wiki.settings;
    const key = `${use} ${keyOf(call)}`;
    const known = recent.get<Value>(wiki, key, this.#repliedSince);
    if (known) run.expireAt(known.sentAt + ttl.reply);
    const keep = (answer: Answer<Data>): Recent<Value> =>
      recent.put(wiki, key, { value: take(answer), sentAt: answer.sentAt });
    return known ?? (about === undefined ? this.send(call) : fetcher.about(about, call)).then(keep);
  }

  get #repliedSince(): number {
    const { asOf, ttl } = this.#reader.terms;
    return asOf - ttl.reply;
  }

  async #send<Data>(call: Call<Data>, notBefore: number): Promise<Answer<Data>> {
    const { wiki, run } = this.#reader;
    run.expireAt(0);
    try {
      const answer = await wiki.send(call, { requester: run, notBefore });
      if (!run.readsThrough && !this.#reader.has(ALL_ROWS)) wiki.sync.noteCall();
      return answer;
    } catch (error) {
      if (isWikiError(error, "RATE_LIMITED") && wiki.client.budget.isSpent && !run.readsThrough) wiki.sync.start();
      throw error;
    }
  }
}
