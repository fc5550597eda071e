import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** The built product, serving the folder at `dir` or else the sample. */
export class Server {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #exit: Promise<unknown>;
  readonly #url: Promise<string>;
  #log = "";

  constructor(dir?: string) {
    // An empty environment, so that no key or token of the user's adds a source or a check.
    this.#child = spawn(process.execPath, [CLI, "serve", "--port", "0", ...(dir ? ["--notes", dir] : [])], { env: {} });
    this.#exit = once(this.#child, "close");
    this.#child.stderr.on("data", (chunk) => {
      this.#log += chunk;
    });
    this.#url = this.#readUrl();
  }

  get log(): string {
    return this.#log;
  }

  /** The most that it has had resident so far. Linux only. */
  get peakMegabytes(): number {
    return Number(/VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))?.[1]) / 1024;
  }

  /** Selects from the default workspace, once the server is up. */
  async workspace<Data>(selection: string): Promise<Data> {
    const response = await fetch(await this.#url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query: `{ workspace { ${selection} } }` }),
    });
    const { data, errors } = await response.json();
    if (errors) throw new Error(`The query failed: ${JSON.stringify(errors)}`);
    return data.workspace;
  }

  async stop(): Promise<void> {
    this.#child.kill();
    await this.#exit;
  }

  async #readUrl(): Promise<string> {
    for await (const line of createInterface({ input: this.#child.stdout })) {
      const url = /http:\/\/127\.0\.0\.1:\d+\/graphql/.exec(line)?.[0];
      if (url) return url;
    }
    await this.#exit;
    throw new Error(`The server ended before it printed its URL. Has it been built?\n${this.#log}`);
  }
}
