import { createHash } from "node:crypto";
import { join } from "node:path";
import { tempFolder } from "../support/files.ts";

export const hashOf = (text: string, algorithm = "sha256") => createHash(algorithm).update(text).digest("hex");

export const byHash = (sha256Hash: string) => ({ extensions: { persistedQuery: { version: 1, sha256Hash } } });

export const manifestFile = (manifest: unknown) =>
  join(tempFolder({ "manifest.json": JSON.stringify(manifest) }), "manifest.json");

export function get(url: string, parameters: object, headers: Record<string, string> = {}) {
  const search = Object.entries(parameters).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return fetch(`${url}/graphql?${new URLSearchParams(search)}`, { headers });
}
