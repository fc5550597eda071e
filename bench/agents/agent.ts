import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onCleanUp } from "../support/cleanup.ts";
import { CLI, NO_BUDGET } from "../support/programs.ts";
import type { Env } from "../support/server.ts";

type Arguments = Record<string, unknown>;

export interface List<Item> {
  content: Item[];
  nextCursor: string | null;
}

export async function connect(env: Env): Promise<Client> {
  const client = new Client({ name: "bench", version: "1.0.0" });
  onCleanUp(() => client.close());
  const args = [CLI, "mcp", "--no-data", ...NO_BUDGET];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  return client;
}

/** Calls tools, and counts the calls and the text that a model would have to read. */
export class Agent {
  calls = 0;
  characters = 0;
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  async call<Data>(name: string, args: Arguments): Promise<Data> {
    const { content, isError } = await this.#client.callTool({ name, arguments: args });
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    if (isError) throw new Error(`${name} failed: ${text}`);
    this.calls++;
    this.characters += text.length;
    return JSON.parse(text);
  }

  /** Follows `nextCursor` to the end. */
  async all<Item>(name: string, args: Arguments): Promise<Item[]> {
    const { content, nextCursor } = await this.call<List<Item>>(name, args);
    return nextCursor ? [...content, ...(await this.all<Item>(name, { ...args, cursor: nextCursor }))] : content;
  }
}
