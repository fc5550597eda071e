import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createServerAdapter } from "@whatwg-node/server";
import * as z from "zod";
import { StartError } from "../errors.ts";
import { sendTimeoutMs } from "../execution/streamed-body.ts";
import { isLoopback } from "../primitives/loopback.ts";
import { openGateway } from "../server/gateway.ts";
import { accessFrom } from "./access.ts";
import { Connections } from "./connections.ts";
import type { Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { fromEnvironment, settingsFrom, toNumber } from "./settings.ts";
import { startTracing } from "./tracing.ts";

/** Longer than the minute for which most proxies reuse a connection, so that none is closed under a request. */
const KEEP_ALIVE_MS = 65_000;

export async function serve(flags: Flags): Promise<void> {
  const host = (flags.host ?? fromEnvironment("HOST") ?? "127.0.0.1").replace(/^\[(.*)\]$/, "$1");
  if (!host) throw new StartError("--host must be an address");
  const port = z
    .int()
    .max(65_535)
    .safeParse(toNumber(flags.port ?? fromEnvironment("PORT") ?? "4000")).data;
  if (port === undefined)
    throw new StartError(`${flags.port === undefined ? "PORT" : "--port"} must be a whole number from 0 to 65535`);

  const log = await createLog(flags);
  await startTracing(log);
  const settings = settingsFrom(flags, { access: accessFrom(flags, host), loopback: isLoopback(host), log });
  // The port is taken first, so that one in use is reported at once and not after a long load. Early requests wait.
  const server: Server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    createServerAdapter(async (request) => (await opening).fetch(request)),
  );
  const connections = new Connections(server, sendTimeoutMs(settings));
  const opening = once(server.listen(port, host), "listening").then(
    () => openGateway(settings, showProgress),
    (error) => Promise.reject(listenError(error, host, port)),
  );
  const gateway = await opening.catch((error) => {
    server.close().closeAllConnections();
    throw error;
  });

  const stopped = stopSignal();
  const origin = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  process.stdout.write(`tiro-graph is serving ${origin}/graphql and the explorer at ${origin}/\n`);

  const signal = await stopped;
  await connections.stopAccepting();
  log.info({ signal }, "Finishing the requests in flight");
  gateway.endSubscriptions();
  await connections.drain(settings.timeoutSeconds * 1000 + 1000);
  await gateway.close();
}

function listenError({ code }: NodeJS.ErrnoException, host: string, port: number): StartError {
  if (code === "EADDRINUSE")
    return new StartError(`port ${port} on ${host} is already in use; choose another with --port`);
  return new StartError(`cannot listen on --host ${host} and --port ${port} (${code})`);
}

/** A second signal has its usual effect, and ends the process at once. */
function stopSignal(): Promise<string> {
  return new Promise((resolve) => {
    const stop = (signal: string): void => {
      process.off("SIGTERM", stop).off("SIGINT", stop);
      resolve(signal);
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
  });
}
