import type { ServerResponse } from "node:http";
import type { Call, Intercept, Reply } from "../../test/support/upstream.ts";
import { seeded } from "../../test/support/wiki.ts";

export const ONE_IN = 10;
/** Where a redirect leads: a route of the upstream itself, so that following it shows among its calls. */
export const REDIRECTED = "redirected";

const JSON_TYPE = { "content-type": "application/json" };
const OVERSIZED = Buffer.alloc(17 * 2 ** 20, " ");

/** Writes the response itself, or leaves it hanging. */
type Fault = (response: ServerResponse, body: string, call: Call) => unknown;

const FAULTS: Record<string, Fault> = {
  "time-out": () => {},
  reset: (response) => response.socket?.resetAndDestroy(),
  "cut body": (response, body) =>
    response
      .writeHead(200, { ...JSON_TYPE, "content-length": Buffer.byteLength(body) })
      .write(body.slice(0, body.length / 2), () => response.destroy()),
  "oversized body": (response) => response.writeHead(200, JSON_TYPE).end(OVERSIZED),
  HTML: (response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>Back soon</html>"),
  redirect: (response) => response.writeHead(302, { location: `/v1/external/${REDIRECTED}` }).end(),
  "429": (response) => response.writeHead(429, { ...JSON_TYPE, "retry-after": "1" }).end("{}"),
  "drifted shape": (response, body) => response.writeHead(200, JSON_TYPE).end(body.replaceAll('"guid":', '"uuid":')),
};

const repeatCursor: Fault = (response, body, { query }) =>
  response.writeHead(200, JSON_TYPE).end(JSON.stringify({ ...JSON.parse(body), nextCursor: query.get("cursor") }));

/** Spoils one call in `ONE_IN`, and adds the fault's name to `dealt`. */
export function misbehave(dealt: string[]): Intercept {
  const random = seeded(2);
  const faults = Object.entries(FAULTS);
  return (call: Call, reply: Reply, response: ServerResponse) => {
    if (random(ONE_IN) > 0) return false;
    // Few calls have a cursor, so half of their faults are the one that needs it.
    const isLoop = call.query.has("cursor") && random(2) === 0;
    const [name, spoil] = isLoop ? ["looping cursor", repeatCursor] : faults[random(faults.length)];
    dealt.push(name);
    spoil(response, JSON.stringify(reply.body), call);
    return true;
  };
}
