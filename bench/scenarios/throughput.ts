import { deepStrictEqual } from "node:assert/strict";
import { CONNECTIONS, measureRates, type Rate, ratioOf } from "../support/load.ts";
import { bundle, keyFor, preparePeer, startGateway } from "../support/programs.ts";
import { variedWalk, walk } from "../support/queries.ts";
import { atMost, count, megabytes, memoryRow, type Options, percent, type Report, times } from "../support/report.ts";
import { Server } from "../support/server.ts";
import { startTiro } from "../support/upstream.ts";

const LEAST_TIMES_PEER = 7;
const LEAST_SHARE_OF_BARE = 0.4;

export async function throughput({ isQuick }: Options): Promise<Report> {
  const [rounds, seconds] = isQuick ? [2, 0.5] : [11, 1];
  const upstream = await startTiro({ limit: Infinity });
  const peer = (await preparePeer())(upstream);
  const gateway = startGateway(keyFor(upstream));
  deepStrictEqual(await gateway.data(variedWalk()), await peer.data(variedWalk()));
  const reply = await (await gateway.post(walk())).text();
  const bareHttp = new Server([await bundle("bare-http")], { REPLY: reply });

  const { varied, peerVaried, repeated, bare } = await measureRates(
    {
      varied: { server: gateway, operation: variedWalk },
      peerVaried: { server: peer, operation: variedWalk },
      repeated: { server: gateway, operation: walk() },
      bare: { server: bareHttp, operation: walk() },
    },
    rounds,
    seconds,
  );
  const lead = ratioOf(peerVaried, varied, "cpuMicroseconds");
  const share = ratioOf(bare, repeated, "cpuMicroseconds");
  const show = ({ cpuMicroseconds }: Rate): string => `${count(cpuMicroseconds)} µs`;

  return {
    setting:
      `A page, 20 links and 3 mentions of each, warm: ${count(Buffer.byteLength(reply))} bytes, the same data from both servers. ` +
      "Each figure is the server's CPU time, user and system, for one request. Ratios compare requests for each CPU second. " +
      `${CONNECTIONS} connections and no rate limit; medians of ${rounds} × ${seconds} s, alternating, after a warm-up. ` +
      "Brackets hold the middle half of the rounds' ratios.",
    rows: [
      { what: "A new variable each time: the peer", measured: show(peerVaried) },
      {
        what: "A new variable each time: tiro-graph",
        measured: `${show(varied)}, ${times(lead.median)} the peer (${lead.low.toFixed(1)} to ${lead.high.toFixed(1)})`,
        target: `At least ${LEAST_TIMES_PEER} times`,
        isMet: lead.median >= LEAST_TIMES_PEER,
      },
      { what: "The same request: bare `node:http`", measured: show(bare) },
      {
        what: "The same request: tiro-graph",
        measured: `${show(repeated)}, ${percent(share.median)} of bare (${percent(share.low)} to ${percent(share.high)})`,
        target: `At least ${percent(LEAST_SHARE_OF_BARE)}`,
        isMet: share.median >= LEAST_SHARE_OF_BARE,
      },
      atMost("Failed requests", varied.failures + repeated.failures, 0),
      { what: "Failed requests: the peer", measured: count(peerVaried.failures) },
      memoryRow(gateway.peakMegabytes),
      { what: "Peak resident memory: the peer", measured: megabytes(peer.peakMegabytes) },
    ],
  };
}
