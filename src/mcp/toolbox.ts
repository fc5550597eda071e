import { OperationTypeNode } from "graphql";
import { descriptionOf } from "../operations/description.ts";
import { type OnFault, stopAtFault } from "../operations/operation.ts";
import type { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";
import { OPEN_TOOLS } from "./open-tools.ts";
import { operationTool } from "./operation-tool.ts";
import type { Tool } from "./tool.ts";

/** Model providers refuse a longer one. */
const MAX_NAME_LENGTH = 64;

/** A tool for each persisted query that has a description, and the open ones. A subscription is never a tool. */
export function buildToolbox({ operations }: Registry, onFault: OnFault = stopAtFault): Tool[] {
  const tools: Tool[] = [];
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
    tools.push(tool);
  }
  return [...tools, ...OPEN_TOOLS];
}
