import { OperationTypeNode } from "graphql";
import { descriptionOf } from "../operations/description.ts";
import { type OnFault, stopAtFault } from "../operations/operation.ts";
import type { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";
import { OPEN_TOOLS } from "./open-tools.ts";
import { operationTool } from "./operation-tool.ts";
import { type Tool, titleOf } from "./tool.ts";

/** Model providers refuse a longer one. */
const MAX_NAME_LENGTH = 64;

const READ_NOTES = [
  "search_wiki_text",
  "list_wiki_notes",
  "get_wiki_note",
  "list_related_pages",
  "get_wiki_timeline",
  "get_wiki_overview",
  "query_wiki",
];
const PARAGRAPHS_ONLY =
  "On this server it sees only paragraphs that name a page, so finding nothing does not mean that it was never said.";

export interface ToolSettings {
  persistedOnly: boolean;
  /** A source may be Tiro, which lies outside this machine. */
  isOpenWorld: boolean;
  wholeNotes: boolean;
}

/** A tool for each persisted query that has a description, by name. A subscription is never one. */
export function buildToolbox(
  { operations }: Registry,
  { persistedOnly, isOpenWorld, wholeNotes }: ToolSettings,
  onFault: OnFault = stopAtFault,
): Map<string, Tool> {
  const tools = new Map<string, Tool>();
  const owners = new Map(OPEN_TOOLS.map(({ listing }) => [listing.name, "a built-in tool"]));
  for (const operation of operations) {
    const description = descriptionOf(operation.definition);
    const operationName = operation.definition.name?.value;
    if (!description || !operationName || operation.definition.operation !== OperationTypeNode.QUERY) continue;

    const tool = operationTool(operation, operationName, description, schema);
    const { name } = tool.listing;
    const problem = owners.has(name)
      ? `as is ${owners.get(name)}`
      : name.length > MAX_NAME_LENGTH && `over ${MAX_NAME_LENGTH} characters`;
    if (problem) onFault(`${operation.origin}: ${operationName} would be the tool ${name}, ${problem}`);
    owners.set(name, `${operationName} at ${operation.origin}`);
    tools.set(name, tool);
  }
  for (const tool of persistedOnly ? [] : OPEN_TOOLS) tools.set(tool.listing.name, tool);

  const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: isOpenWorld };
  for (const [name, { listing, call }] of tools) {
    const description =
      !wholeNotes && READ_NOTES.includes(name) ? `${listing.description} ${PARAGRAPHS_ONLY}` : listing.description;
    tools.set(name, { listing: { ...listing, title: titleOf(name), description, annotations }, call });
  }
  return tools;
}
