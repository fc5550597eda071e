import { once } from "node:events";
import { createServer } from "node:http";
import { beforeAll } from "vitest";
import { createGateway } from "../../src/index.ts";

/** One gateway on the sample, for those of a file's tests that only read. `url` is set once they run. */
export function shareGateway() {
  const shared = { url: "" };
  beforeAll(async () => {
    const gateway = await createGateway({ access: "local" });
    const server = createServer(gateway.handleNode);
    await once(server.listen(0, "127.0.0.1"), "listening");
    shared.url = `http://127.0.0.1:${server.address().port}`;
    return async () => {
      server.close().closeAllConnections();
      await gateway.close();
    };
  });
  return shared;
}
