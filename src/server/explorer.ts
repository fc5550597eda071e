import { readFile } from "node:fs/promises";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** The explorer's files, as the build leaves them in `dist/explorer`, by route. */
export const EXPLORER_FILES = {
  "/": { file: "index.html", type: "text/html" },
  "/explorer.js": { file: "explorer.js", type: "text/javascript" },
  "/explorer.css": { file: "explorer.css", type: "text/css" },
  "/favicon.svg": { file: "favicon.svg", type: "image/svg+xml" },
} as const;

export async function explorerFile({ file, type }: { file: string; type: string }): Promise<Response> {
  return new Response(await readFile(new URL(`dist/explorer/${file}`, PACKAGE_ROOT)), {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-security-policy": POLICY,
      "cache-control": "no-cache",
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
    },
  });
}
