import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { onCleanUp } from "./cleanup.ts";

export type Env = Record<string, string>;

export interface Operation {
  query: string;
  variables?: Record<string, unknown>;
}

export interface Result<Data = unknown> {
  data?: Data | null;
  errors?: { message: string; path?: (string | number)[]; extensions?: Record<string, unknown> }[];
}

const LOG_TAIL = 100_000;

/** A Node program that serves GraphQL on loopback and prints its URL. It inherits none of the environment. */
export class Server {
  readonly url: Promise<string>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #exit: Promise<unknown>;
  #log = "";

  constructor(args: string[], env: Env = {}) {
    this.#child = spawn(process.execPath, args, { env });
    this.#exit = once(this.#child, "close");
    this.#child.stderr.on("data", (chunk) => {
      this.#log = (this.#log + chunk).slice(-LOG_TAIL);
    });
    this.url = this.#readUrl();
    onCleanUp(() => this.stop());
  }

  get log(): string {
    return this.#log;
  }

  get isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  get peakMegabytes(): number {
    return this.#megabytes("VmHWM");
  }

  get residentMegabytes(): number {
    return this.#megabytes("VmRSS");
  }

  async post(operation: Operation, headers: Record<string, string> = {}): Promise<Response> {
    return fetch(await this.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(operation),
    });
  }

  async ask<Data>(operation: Operation, headers?: Record<string, string>): Promise<Result<Data>> {
    return (await this.post(operation, headers)).json();
  }

  /** For an operation that must not fail. */
  async data<Data>(operation: Operation, headers?: Record<string, string>): Promise<Data> {
    const { data, errors } = await this.ask<Data>(operation, headers);
    if (errors || !data) throw new Error(`The query failed: ${JSON.stringify(errors?.[0])}`);
    return data;
  }

  signal(signal: NodeJS.Signals): void {
    this.#child.kill(signal);
  }

  async stop(): Promise<void> {
    this.#child.kill();
    await this.#exit;
  }

  #megabytes(field: string): number {
    if (!this.isRunning) return Number.NaN;
    const status = readFileSync(`/proc/${this.#child.pid}/status`, "utf8");
    return Number(new RegExp(`${field}:\\s*(\\d+) kB`).exec(status)?.[1]) / 1024;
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
