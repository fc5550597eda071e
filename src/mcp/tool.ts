import type { CallToolResult, Tool as ToolListing } from "@modelcontextprotocol/server";
import type { Engine } from "../execution/engine.ts";

export type JsonSchema = Record<string, unknown>;

export interface Tool {
  listing: ToolListing;
  /** It serves queries that are not persisted, so `--persisted-only` has no place for it. */
  isOpen?: boolean;
  /** `run` acts for the tool's caller. A `WikiError` that this throws becomes the result's envelope. */
  call(given: Record<string, unknown>, run: Engine["run"]): Promise<CallToolResult>;
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

/** `search_wiki_text` is "Search wiki text". */
export function titleOf(name: string): string {
  return name
    .replaceAll("_", " ")
    .trim()
    .replace(/^./, (initial) => initial.toUpperCase());
}

export function success(data: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: { ...data } };
}
