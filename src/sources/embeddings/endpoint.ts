import { type Dispatcher, request } from "undici";
import * as z from "zod";
import type { Proxies } from "../../config/options.ts";
import { agentFor } from "../../config/proxy.ts";
import { type Model, ModelError, Refusal } from "./model.ts";

const MAX_REPLY_BYTES = 16 * 2 ** 20;
/** A server on the user's own machine may first have to load its model. */
const TIMEOUT_MS = 30_000;
const REFUSALS = [400, 413, 422];

const reply = z.object({ data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()) })) });

/** A model behind an endpoint that answers as OpenAI's `POST /v1/embeddings` does. */
export class EndpointModel implements Model {
  readonly batchSize = 16;
  readonly #name: string;
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  readonly #dispatcher: Dispatcher;

  /** `address` is the endpoint's own, or the base that it lies under. A bare host stands for its `/v1`. */
  constructor(name: string, address: string, apiKey: string | undefined, proxies: Proxies) {
    this.#name = name;
    this.#url = new URL(address);
    this.#url.pathname = `${this.#url.pathname.replace(/(\/embeddings)?\/*$/, "") || "/v1"}/embeddings`;
    this.#headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    this.#dispatcher = agentFor(this.#url, proxies, MAX_REPLY_BYTES);
  }

  async embed(texts: string[]): Promise<number[][]> {
    const { statusCode, body } = await request(this.#url, {
      method: "POST",
      headers: this.#headers,
      body: JSON.stringify({ model: this.#name, input: texts }),
      dispatcher: this.#dispatcher,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error) => {
      throw new ModelError(`the endpoint did not answer (${typeof error.code === "string" ? error.code : error.name})`);
    });
    const { data } = reply.safeParse(await body.json().catch(() => undefined));
    const failure = `the endpoint answered with HTTP ${statusCode}`;
    if (statusCode !== 200) throw REFUSALS.includes(statusCode) ? new Refusal(failure) : new ModelError(failure);
    if (!data) throw new ModelError("the endpoint's reply holds no embeddings");
    return data.data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}
