import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { readSettings } from "../../src/config/settings.ts";
import { createObserver } from "../../src/server/observer.ts";
import { inCallersTrace } from "../../src/server/traces.ts";
import { startIssuer } from "../../test/support/issuer.ts";
import { onCleanUp } from "../support/cleanup.ts";
import { CONNECTIONS, measureRates, ratioOf } from "../support/load.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { walk } from "../support/queries.ts";
import { atMost, count, type Options, percent, type Report } from "../support/report.ts";
import { startTiro } from "../support/upstream.ts";

const LEAST_OF_TOKEN = 0.8;
/** Below what two runs of one server differ by. */
const MOST_IDLE_TRACING = 0.02;
const HOOK_RUNS = 500_000;

export async function identity({ isQuick }: Options): Promise<Report> {
  const [rounds, seconds] = isQuick ? [2, 1] : [9, 1];
  const key = keyFor(await startTiro({ limit: Infinity }));
  const issuer = await startIssuer();
  onCleanUp(issuer.close);
  const withToken = { ...key, TIRO_GRAPH_TOKEN: "bench" };
  const headers = { authorization: "Bearer bench" };

  const { token, oidc, traced } = await measureRates(
    {
      token: { server: startGateway(withToken), operation: walk(), headers },
      oidc: {
        server: startGateway(key, ["--oidc-issuer", issuer.url, "--oidc-audience", "wiki"]),
        operation: walk(),
        headers: { authorization: `Bearer ${await issuer.sign({ aud: "wiki" })}` },
      },
      traced: {
        server: startGateway({ ...withToken, OTEL_EXPORTER_OTLP_ENDPOINT: await startCollector() }),
        operation: walk(),
        headers,
      },
    },
    rounds,
    seconds,
  );
  const [ofOidc, ofTraced] = [ratioOf(oidc, token).median, ratioOf(traced, token).median];
  const hookSeconds = timeIdleHooks();
  const idleShare = hookSeconds * token.perSecond;

  return {
    setting:
      `The same warm walk on ${CONNECTIONS} connections; medians of ${rounds} × ${seconds} s in turn. No build lacks the ` +
      "tracing hooks, so their cost while tracing is off is timed in a loop, and set against one request's time.",
    rows: [
      { what: "Under a token", measured: `${count(token.perSecond)} a second` },
      {
        what: "Under OIDC",
        measured: `${count(oidc.perSecond)} a second, ${percent(ofOidc)} of that`,
        target: `At least ${percent(LEAST_OF_TOKEN)}`,
        isMet: ofOidc >= LEAST_OF_TOKEN,
      },
      {
        what: "The tracing hooks, with tracing off",
        measured: `${(hookSeconds * 1e6).toFixed(2)} µs, ${percent(idleShare)} of a request`,
        target: `Under ${percent(MOST_IDLE_TRACING)}`,
        isMet: idleShare < MOST_IDLE_TRACING,
      },
      { what: "With every request traced", measured: `${count(traced.perSecond)} a second, ${percent(ofTraced)}` },
      atMost("Failed requests", token.failures + oidc.failures + traced.failures, 0),
    ],
  };
}

async function startCollector(): Promise<string> {
  const server = createServer((request, response) => request.resume().on("end", () => response.end("{}")));
  onCleanUp(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The seconds that one operation spends in the hooks, in a process that has no tracer provider. */
function timeIdleHooks(): number {
  const observer = createObserver(readSettings({ access: "local" }));
  const [request, context] = [new Request("http://localhost/graphql"), { requestId: "bench" }];
  const report = () =>
    observer.operation({ outcome: "ok", seconds: 0, workspaces: [], syncing: [], upstreamCalls: 0 }, context);
  const start = performance.now();
  for (let run = 0; run < HOOK_RUNS; run++) inCallersTrace(request, () => observer.around?.(context, report));
  return (performance.now() - start) / 1000 / HOOK_RUNS;
}
