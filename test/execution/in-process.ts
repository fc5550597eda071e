// The engine with no socket before it, for what only its embedder can give it: plugins, an observer, a second schema.
import { onTestFinished } from "vitest";
import { readSettings } from "../../src/config/settings.ts";
import { type EngineHooks, openEngine } from "../../src/execution/engine.ts";
import type { GatewayOptions } from "../../src/index.ts";
import { Registry } from "../../src/operations/registry.ts";
import { schema } from "../../src/schema/schema.ts";

const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

export async function startEngine(options: Partial<GatewayOptions> = {}, hooks: EngineHooks = {}) {
  const settings = readSettings({ access: "local", log: SILENT, ...options });
  const reports = [];
  const observer = { call() {}, operation: (report, { tool }) => void reports.push({ ...report, tool }) };
  const engine = await openEngine(settings, new Registry([], schema), { observer, ...hooks });
  onTestFinished(() => engine.sources.close());
  return { engine, reports };
}

export function requestFor(query: string, init: RequestInit = {}) {
  const headers = { "content-type": "application/json", ...init.headers };
  const body = JSON.stringify({ query });
  const request = new Request("http://localhost/graphql", { method: "POST", body, ...init, headers });
  // Node stops passing an abort on to a request's signal once the request has been collected, so the test holds it.
  onTestFinished(() => void request);
  return request;
}
