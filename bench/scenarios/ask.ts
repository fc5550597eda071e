import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { untilEmbedded } from "../questions/embedded.ts";
import { onCleanUp, temporaryFolder } from "../support/cleanup.ts";
import { measureTimes } from "../support/latency.ts";
import { CLI, startGateway } from "../support/programs.ts";
import { count, megabytes, millis, type Options, percent, type Report, times } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { VaultWriter } from "../vault/generate.ts";

const MOST_TIMES_BY_MEANING = 3;
const MOST_MEGABYTES_MORE = 300;
const VECTOR_SIZE = 384;
const WORDS = "sensor invoice driver contract depot budget customer launch queue region alert trial".split(" ");
const ASK =
  "query ($question: String!) { wikiAsk(question: $question) { excerpts { text best { line } note { path } } } }";

export async function ask({ isQuick }: Options): Promise<Report> {
  const notes = isQuick ? 300 : 5300;
  const dir = join(temporaryFolder(), "Vault");
  new VaultWriter(notes).write(dir);
  const flags = ["--notes", dir, "--data", temporaryFolder()];
  const byMeaning = startGateway({}, [...flags, "--embeddings", "toy", "--embeddings-url", await startEndpoint()]);
  await untilEmbedded(byMeaning);
  await byMeaning.stop();
  const words = startGateway({}, flags);
  const meaning = startGateway({}, [...flags, "--embeddings", "toy", "--embeddings-url", await startEndpoint()]);
  type Data = { workspace: { passages: { totalCount: number } } };
  const { passages } = (await words.data<Data>({ query: "{ workspace { passages { totalCount } } }" })).workspace;

  const question = (gateway: Server, round: number): Promise<unknown> =>
    gateway.data({ query: ASK, variables: { question: questionOf(round) } });
  const ms = await measureTimes(
    {
      grep: (round) => execFileSync("grep", ["-ril", wordOf(round), dir], { maxBuffer: 2 ** 28 }),
      words: (round) => question(words, round),
      meaning: (round) => question(meaning, round),
    },
    isQuick ? 5 : 21,
  );
  const more = meaning.peakMegabytes - words.peakMegabytes;
  const launch = (...args: string[]): unknown => execFileSync(process.execPath, [CLI, ...args, ...flags], { env: {} });
  const launches = await measureTimes(
    {
      ask: (round) => launch("ask", questionOf(round)),
      query: (round) => launch("query", "SearchWikiText", "--variables", JSON.stringify({ text: wordOf(round) })),
    },
    isQuick ? 1 : 7,
  );
  return {
    setting: `${count(passages.totalCount)} passages in ${count(notes)} generated notes, over HTTP. No question is asked twice. The model is a stand-in that takes no time.`,
    rows: [
      {
        what: "A question, by words",
        measured: `${millis(ms.words)}; \`grep -ril\` for one of its words takes ${millis(ms.grep)}`,
        target: "No slower than `grep`",
        isMet: ms.words <= ms.grep,
      },
      {
        what: "By meaning too",
        measured: `${millis(ms.meaning)}, ${times(ms.meaning / ms.grep)} \`grep\`, and ${megabytes(more)} more`,
        target: `At most ${MOST_TIMES_BY_MEANING} times, and ${MOST_MEGABYTES_MORE} MB more`,
        isMet: ms.meaning <= MOST_TIMES_BY_MEANING * ms.grep && more <= MOST_MEGABYTES_MORE,
      },
      {
        what: "`tiro-graph ask` on a warm mirror, from launch to exit",
        measured: `${millis(launches.ask)}, ${percent(launches.ask / launches.query)} of a search with \`query\``,
      },
    ],
  };
}

function wordOf(index: number): string {
  return WORDS[index % WORDS.length] ?? "";
}

/** The generated notes use few words, so these match far more than a real question's would. */
function questionOf(round: number): string {
  return `What was said about the ${wordOf(round)} ${wordOf(round + 1 + Math.floor(round / WORDS.length))} for the ${wordOf(round + 5)}?`;
}

/** An embeddings endpoint that counts a text's words into buckets. */
async function startEndpoint(): Promise<string> {
  const server = createServer(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    const data = input.map((text, index) => {
      const embedding = new Array<number>(VECTOR_SIZE).fill(0);
      for (const word of text.split(/\W+/)) embedding[crc32(word) % VECTOR_SIZE]++;
      return { index, embedding };
    });
    response.end(JSON.stringify({ data }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
