import { once } from "node:events";
import { createServer, request } from "node:http";
import { onTestFinished } from "vitest";

/** Serves a gateway under `/wiki/`. Its `target` may be changed, as by a restart. With none, requests hang. */
export async function startProxy(target?: string) {
  const server = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith("/wiki/")) return void outgoing.writeHead(404).end();
    if (!proxy.target) return;
    const { method, headers } = incoming;
    const onward = request(proxy.target + incoming.url.slice("/wiki".length), { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/wiki/`;
  const proxy = { url, target, dropConnections: () => server.closeAllConnections() };
  return proxy;
}
