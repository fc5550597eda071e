import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/cleanup.ts";
import { measureTimes } from "../support/latency.ts";
import { startGateway } from "../support/programs.ts";
import { count, millis, type Options, percent, type Report, times } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { VaultWriter } from "../vault/generate.ts";
import { editorOf } from "../vault/measure.ts";

const MOST_TIMES_FOR_COMMON = 100;
const MOST_TIMES_FOR_RARE = 2;
const RARE = "zeppelin";
const COMMON = "the";
const HITS = "nodes { excerpt line note { title path } }";
const VIEWS = `${HITS} pages { count page { name } } timeline { start count }`;

export async function search({ isQuick }: Options): Promise<Report> {
  const notes = isQuick ? 300 : 5300;
  const [dir, smallDir] = [writeVault(notes), writeVault(notes / 10)];
  const [edit, editSmall] = [dir, smallDir].map(editorOf);
  const [gateway, small] = [dir, smallDir].map((path) =>
    startGateway({}, ["--notes", path, "--data", temporaryFolder()]),
  );
  const all = await total(gateway, null);
  const [allSmall, common, both] = await Promise.all([
    total(small, null),
    total(gateway, COMMON),
    total(gateway, pairOf(0)),
  ]);

  const ms = await measureTimes(
    {
      // An edit moves the revision, so that nothing is answered from an earlier round.
      edit: () => Promise.all([edit(gateway), editSmall(small)]),
      grep: (round) => execFileSync("grep", ["-ril", pairOf(round).split(" ")[0], dir], { maxBuffer: 2 ** 28 }),
      pair: (round) => find(gateway, pairOf(round), HITS),
      common: () => find(gateway, COMMON, VIEWS),
      rare: () => find(gateway, RARE, HITS),
      rareInSmall: () => find(small, RARE, HITS),
    },
    isQuick ? 5 : 21,
  );
  return {
    setting: `${count(all)} passages in ${count(notes)} generated notes, over HTTP. An edit empties the caches before each round.`,
    rows: [
      {
        what: `Two words that about ${count(both)} passages hold, 20 hits with excerpts`,
        measured: `${millis(ms.pair)}; \`grep -ril\` for one of them takes ${millis(ms.grep)}, ${times(ms.grep / ms.pair)} as long`,
        target: "Faster than `grep`",
        isMet: ms.pair < ms.grep,
      },
      {
        what: `A word in ${percent(common / all)} of them, with \`pages\` and \`timeline\``,
        measured: `${millis(ms.common)}, ${times(ms.common / ms.pair)} the two words`,
        target: `At most ${MOST_TIMES_FOR_COMMON} times`,
        isMet: ms.common <= MOST_TIMES_FOR_COMMON * ms.pair,
      },
      {
        what: `A rare word, against ${count(allSmall)} passages`,
        measured: `${millis(ms.rare)} against ${millis(ms.rareInSmall)}, ${times(ms.rare / ms.rareInSmall)}`,
        target: `At most ${MOST_TIMES_FOR_RARE} times`,
        isMet: ms.rare <= MOST_TIMES_FOR_RARE * ms.rareInSmall,
      },
    ],
  };
}

/** The generated notes use few words, so these pairs are far commoner than a real search's. */
function pairOf(round: number): string {
  const words = "sensor invoice driver contract depot budget customer launch queue region alert trial".split(" ");
  return `${words[round % words.length]} ${words[(round + 1 + Math.floor(round / words.length)) % words.length]}`;
}

function writeVault(notes: number): string {
  const dir = join(temporaryFolder(), "Vault");
  new VaultWriter(notes).write(dir);
  writeFileSync(join(dir, "Rare.md"), Array.from({ length: 20 }, (_, n) => `The ${RARE} left at ${n}.\n\n`).join(""));
  return dir;
}

function find(gateway: Server, text: string, selection: string): Promise<unknown> {
  const query = `query ($text: String) { workspace { passages(text: $text) { ${selection} } } }`;
  return gateway.data({ query, variables: { text } });
}

async function total(gateway: Server, text: string | null): Promise<number> {
  const query = "query ($text: String) { workspace { passages(text: $text) { totalCount } } }";
  type Data = { workspace: { passages: { totalCount: number } } };
  return (await gateway.data<Data>({ query, variables: { text } })).workspace.passages.totalCount;
}
