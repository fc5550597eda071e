import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import * as z from "zod";
import { StartError } from "../errors.ts";
import type { Submission } from "../execution/engine.ts";
import { readText } from "../operations/files.ts";
import { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";
import { withCacheFolder } from "./data-folder.ts";
import type { Flags } from "./flags.ts";
import { createLog } from "./log.ts";
import { persistedQuery, withOperations } from "./operations.ts";
import { settingsFrom } from "./settings.ts";
import { printJson } from "./terminal.ts";

export async function query(source: string, flags: Flags): Promise<void> {
  const settings = withCacheFolder(settingsFrom(flags, { log: await createLog(flags, "warn"), watch: false }), flags);
  const persisted = new Registry(settings.operations, schema);
  const operation = { variables: readVariables(flags.variables), ...(await readDocument(source, persisted)) };
  const result = await withOperations(settings, persisted, (run) => run(operation));
  printJson(result);
  if (result.errors) process.exitCode = 1;
}

async function readDocument(source: string, persisted: Registry): Promise<Submission> {
  if (source === "-") return { query: await text(process.stdin) };
  const operation = persistedQuery(persisted, source);
  if (operation) return operation;
  if (existsSync(source)) return { query: readText(source) };
  if (source.includes("{")) return { query: source };
  const names = persisted.operations.flatMap(({ definition }) => definition.name?.value ?? []).join(", ");
  throw new StartError(
    `${JSON.stringify(source)} is not GraphQL text, a file or a persisted query. Those are: ${names}`,
  );
}

function readVariables(json = "{}"): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch {
    throw new StartError('--variables must be a JSON object, such as {"name":"Pricing"}');
  }
}
