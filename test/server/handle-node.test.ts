import Fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";
import { createGateway } from "../../src/index.ts";
import { codes, post } from "../support/gateway.ts";
import { send } from "./requests.ts";

/** Behind Fastify's default parsers, which keep what they have read. */
async function mount(options = {}) {
  const errors: string[] = [];
  const log = { debug() {}, info() {}, warn() {}, error: (_, message) => errors.push(message) };
  const gateway = await createGateway({ access: "local", log, ...options });
  const app = Fastify({ forceCloseConnections: true });
  app.all("/*", (request, reply) => gateway.handleNode(request.raw, reply.hijack().raw));
  onTestFinished(async () => void (await Promise.all([app.close(), gateway.close()])));
  return { url: await app.listen({ port: 0, host: "127.0.0.1" }), errors };
}

test("a body that a parser has kept gives a 500, and the log says why", async () => {
  const { url, errors } = await mount();
  const reply = await post(url, { query: "{ __typename }" });
  expect([reply.status, codes(await reply.json())]).toEqual([500, ["INTERNAL_SERVER_ERROR"]]);
  expect(errors).toEqual([expect.stringContaining("A parser read the request's body")]);
});

test("an empty body that a parser has read is the caller's fault", async () => {
  const { url, errors } = await mount();
  const { status } = await fetch(`${url}/mcp`, { method: "POST", body: "" });
  expect([Math.floor(status / 100), errors]).toEqual([4, []]);
});

test("an access function is given the platform's Request", async () => {
  const access = (request: Request) => (new Request(request).headers.get("x-user") === "ana" ? { id: "ana" } : null);
  const { url, errors } = await mount({ access });
  const statusAs = async (user: string, method?: string) =>
    (await send(`${url}/graphql?query={__typename}`, { "x-user": user }, undefined, method)).status;
  expect([await statusAs("ana"), await statusAs("ben"), await statusAs("ana", "TRACE")]).toEqual([200, 401, 400]);
  expect(errors).toEqual([]);
});
