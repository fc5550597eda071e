import { once } from "node:events";
import { createServer } from "node:http";
import { beforeAll } from "vitest";
import { createGateway, type GatewayOptions } from "../../src/index.ts";
import { send } from "../server/requests.ts";

/** One gateway, for those of a file's tests that only read. `url` is set once they run. */
export function shareGateway(options: () => Partial<GatewayOptions> = () => ({})) {
  const shared = {
    url: "",
    ask: async (query: string, variables?: object, operationName?: string) =>
      JSON.parse((await send(`${shared.url}/graphql`, { accept: "*/*" }, { query, variables, operationName })).text),
  };
  beforeAll(async () => {
    const gateway = await createGateway({ access: "local", log: SILENT, ...options() });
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

export const SILENT = { debug() {}, info() {}, warn() {}, error() {} };
