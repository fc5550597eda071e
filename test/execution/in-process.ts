// The engine with no socket before it, for what only its embedder can give it: plugins, an observer, a second schema.
import { onTestFinished } from "vitest";
import { readSettings } from "../../src/config/settings.ts";
import { type EngineHooks, openEngine } from "../../src/execution/engine.ts";
import type { GatewayOptions } from "../../src/index.ts";
import { Registry } from "../../src/operations/registry.ts";
import { schema } from "../../src/schema/schema.ts";
import { SILENT } from "../support/shared-gateway.ts";
import { KEY, startUpstream } from "../support/upstream.ts";

/** It reads the stand-in for Tiro, which costs far less to start than a folder. */
export async function startEngine(options: Partial<GatewayOptions> = {}, hooks: EngineHooks = {}) {
  const upstream = await startUpstream({ wiki: 20 });
  onTestFinished(upstream.close);
  const apiKeys = options.access === "passthrough" ? [] : [KEY];
  const settings = readSettings({ access: "local", log: SILENT, apiKeys, apiUrl: upstream.url, ...options });
  const reports = [];
  const observer = { call() {}, operation: (report, { tool }) => void reports.push({ ...report, tool }) };
  const engine = await openEngine(settings, new Registry([], schema), { observer, ...hooks });
  onTestFinished(() => engine.sources.close());
  return { engine, reports, upstream };
}

export function requestFor(query: string, init: RequestInit = {}, variables?: object) {
  const headers = { "content-type": "application/json", ...init.headers };
  const body = JSON.stringify({ query, variables });
  const request = new Request("http://localhost/graphql", { method: "POST", body, ...init, headers });
  // Node stops passing an abort on to a request's signal once the request has been collected, so the test holds it.
  onTestFinished(() => void request);
  return request;
}
