#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { StartError } from "../errors.ts";
import { VERSION } from "../primitives/version.ts";
import { keepSpare, takeWorker } from "../sources/folder/workers.ts";
import {
  ENVIRONMENT_HELP,
  repeated,
  withEmbeddingFlags,
  withExportFlags,
  withServerFlags,
  withSourceFlags,
  withToolFlags,
} from "./flags.ts";
import { guardOutput } from "./output.ts";

// V8 would let the heap grow to several times what is live, which each rebuild of a large folder soon fills.
setFlagsFromString("--heap-growing-percent=50");
// The first requests wait for Tiro, from which V8 would learn to put every later request's objects in the old heap.
setFlagsFromString("--no-allocation-site-pretenuring");

const SINCE_HELP = "only from this date on: 2026-03-01, 2026-03, 2026-Q2, 2026, 7d or 2w";

// Each command is imported when it runs, so that none waits for another's libraries.
const program = new Command("tiro-graph")
  .description("One GraphQL API, federation subgraph and MCP server over Tiro wikis and folders of meeting notes.")
  .version(VERSION)
  .addHelpText("afterAll", ENVIRONMENT_HELP)
  .configureOutput({ outputError: (message) => report(message.replace(/^error: /, "")) })
  // A folder's worker starts on another core while the command's own code is still being loaded.
  .hook("preAction", (_, command) => {
    if (command.opts().notes && command.name() !== "doctor") keepSpare(takeWorker());
  })
  .exitOverride();

withServerFlags(withToolFlags(withEmbeddingFlags(withSourceFlags(program.command("serve")))))
  .description("serve /graphql (with GraphiQL), /subgraph, /mcp, /health, /ready, /metrics and the explorer over HTTP")
  .action(async (flags) => (await import("./serve.ts")).serve(flags));

withToolFlags(withEmbeddingFlags(withSourceFlags(program.command("mcp"))))
  .description("serve MCP on stdio")
  .action(async (flags) => (await import("./mcp.ts")).mcp(flags));

withToolFlags(withEmbeddingFlags(withSourceFlags(program.command("query"))))
  .description("print one result as JSON; exit 1 if it has errors")
  .argument("<query>", "GraphQL text, a file, - for stdin, or a persisted query's name")
  .option("--variables <json>", "the query's variables, as a JSON object")
  .action(async (source, flags) => (await import("./query.ts")).query(source, flags));

withEmbeddingFlags(withSourceFlags(program.command("ask")))
  .description("print the excerpts that bear on a question, each under its place; caveats go to stderr")
  .argument("<question...>", "in your own words")
  .option("--workspace <guid>", "only this workspace, by guid or name (default: all that have a wiki)")
  .option("--since <date>", SINCE_HELP)
  .option("--until <date>", "only before this date")
  .option("--max-chars <n>", "the most text to print (default: 6000)")
  .option("--json", "print what the tool ask_wiki gives")
  .action(async (words, flags) => (await import("./ask.ts")).ask(words, flags));

withSourceFlags(program.command("history"))
  .description("print each meeting where a topic came up, newest first, with what was decided")
  .argument("<topic...>", "a page's name, or else words that must all occur")
  .option("--workspace <guid>", "the workspace, by guid or name (default: the first source's default one)")
  .option("--since <date>", SINCE_HELP)
  .option("--until <date>", "only before this date")
  .option("--json", "print what the tool get_wiki_history gives")
  .action(async (words, flags) => (await import("./meetings.ts")).history(words, flags));

withSourceFlags(program.command("digest"))
  .description("print each meeting of a period: who came, its topics, its decisions and its open tasks")
  .option("--workspace <guid>", "only this workspace, by guid or name (default: all that have a wiki)")
  .option("--since <date>", SINCE_HELP, "7d")
  .option("--until <date>", "only before this date")
  .option("--json", "print what the tool get_wiki_digest gives")
  .action(async (flags) => (await import("./meetings.ts")).digest(flags));

withSourceFlags(program.command("sync"))
  .description("read each wiki whole into the data folder, and exit; exit 1 if one stays incomplete")
  .option("--workspace <guid>", "only this workspace, by guid or name")
  .action(async (flags) => (await import("./sync.ts")).sync(flags));

withExportFlags(withSourceFlags(program.command("export")))
  .description("sync one wiki, then write its graph to stdout; exit 1 if it stays incomplete")
  .action(async (flags) => (await import("./export.ts")).exportWiki(flags));

program
  .command("check")
  .description("report every fault of your persisted queries, with no key and no call; exit 1 if there is one")
  .requiredOption("--operations <path>", "a folder of .graphql files, or a manifest; repeatable", repeated)
  .action(async ({ operations }) => (await import("./check.ts")).check(operations));

program
  .command("doctor")
  .description("try each Tiro route with your key, or with --notes report how a folder is read; exit 1 on a fault")
  .option(
    "--notes <dir>",
    "report what is understood of a folder of notes instead; repeatable",
    (dir, dirs: string[] = []) => [...dirs, dir],
  )
  .option("--ignore <pattern>", "leave these files of --notes out, as in .gitignore; repeatable", repeated)
  .action(async (flags) => (await import("./doctor.ts")).doctor(flags));

function report(message: string): void {
  process.stderr.write(`tiro-graph: ${message.trim().replace(/\s*\n\s*/g, " ")}\n`);
}

guardOutput((code) => {
  report(`The output could not be written to its end (${code})`);
  process.exitCode = 1;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof StartError) report(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError ? error.exitCode : 1;
}
