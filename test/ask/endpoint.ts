// An embeddings endpoint on loopback. Its "model" knows a few groups of words that mean the same.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const MEANINGS = [/kiln|furnace/gi, /children|youngsters/gi, /cobalt/gi, /okapi|password/gi];

/** A text with none of those meanings points a way of its own, as a question or as a passage. */
function embed(text: string) {
  const known = MEANINGS.map((words) => text.match(words)?.length ?? 0);
  return [...known, text.endsWith("?") ? 0.1 : 0, text.endsWith("?") ? 0 : 0.1];
}

export async function startEndpoint() {
  const server = createServer(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    endpoint.requests.push({ url: request.url, authorization: request.headers.authorization, input });
    if (endpoint.fault === "slow") return;
    if (input.some((text) => text.includes("unspeakable"))) return void response.writeHead(400).end();
    if (endpoint.fault === "down") return void response.writeHead(503).end(input.join());
    const data = input.map((text, index) => ({
      index,
      embedding: embed(text).slice(endpoint.fault === "wrong size" ? 1 : 0),
    }));
    response.end(endpoint.fault === "not JSON" ? "<html>" : JSON.stringify({ data: data.reverse() }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const embeddingsUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const endpoint = {
    options: { embeddings: "toy", embeddingsUrl },
    requests: [],
    fault: undefined as string | undefined,
    /** The texts of notes that it has been sent since this was last called. */
    takeTexts: () => endpoint.requests.splice(0).flatMap(({ input }) => input.filter((text) => !text.endsWith("?"))),
  };
  return endpoint;
}
