import { isDeepStrictEqual } from "node:util";
import { startGateway } from "../support/programs.ts";
import { atMost, memoryRow, type Report } from "../support/report.ts";
import { startTiro, untilQuiet } from "../support/upstream.ts";

const KEYS = 200;
const MOST_CALLS = 800;
const READ_PAGE = "query ($guid: ID!) { workspace { page(guid: $guid) { name description } } }";

export async function keys(): Promise<Report> {
  const upstream = await startTiro();
  const gateway = startGateway({ TIRO_API_URL: upstream.url }, ["--passthrough"]);

  const reads = Array.from({ length: KEYS }, async (_, n) => {
    const key = `caller${n}.s3cret`;
    upstream.keys.set(key, { reach: ["ws_main"], home: "ws_main" });
    const { guid, name, description } = upstream.wiki.page(`p${n}`);
    const { data } = await gateway.ask({ query: READ_PAGE, variables: { guid } }, { authorization: `Bearer ${key}` });
    return isDeepStrictEqual(data, { workspace: { page: { name, description } } });
  });
  const failures = (await Promise.all(reads)).filter((isRight) => !isRight).length;
  await untilQuiet(upstream);

  return {
    setting: `With \`--passthrough\`, ${KEYS} keys each read one page, all at once.`,
    rows: [
      atMost("Failed or wrong answers", failures, 0),
      atMost("Upstream calls, background work included", upstream.calls.length, MOST_CALLS),
      memoryRow(gateway.peakMegabytes),
    ],
  };
}
