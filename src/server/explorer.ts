import { readFile } from "node:fs/promises";
import { oidcOf } from "../config/access.ts";
import type { Settings } from "../config/settings.ts";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";
import type { Route } from "./router.ts";
import { staticFile } from "./static-file.ts";

/** The explorer's files, as the build leaves them in `dist/explorer`, by route. */
const FILES = {
  "/": { file: "index.html", type: "text/html" },
  "/explorer.js": { file: "explorer.js", type: "text/javascript" },
  "/explorer.css": { file: "explorer.css", type: "text/css" },
  "/favicon.svg": { file: "favicon.svg", type: "image/svg+xml" },
};

/** What the explorer must know before it can ask anything. None of it is secret. */
interface ExplorerSetup {
  /** `open` also stands for an access function, whose host signs people in by its own means. */
  access: "open" | "token" | "passthrough" | "oidc";
  persistedOnly: boolean;
  /** Present where the explorer can sign in by itself. */
  oidc?: { issuer: string; clientId: string; audience: string };
}

export function explorerRoutes(settings: Settings): [string, Route][] {
  const setup = setupFrom(settings);
  const headers = {
    "content-security-policy": policyFor(setup),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
  };
  const route = (type: string, read: () => Promise<string>): Route => ({
    isOpen: true,
    isReadOnly: true,
    handle: staticFile(read, { ...headers, "content-type": `${type}; charset=utf-8` }),
  });
  return [
    ["/explorer.json", route("application/json", async () => JSON.stringify(setup))],
    ...Object.entries(FILES).map(([path, { file, type }]): [string, Route] => [
      path,
      route(type, () => readFile(new URL(`dist/explorer/${file}`, PACKAGE_ROOT), "utf8")),
    ]),
  ];
}

function setupFrom({ access, persistedOnly }: Settings): ExplorerSetup {
  const oidc = oidcOf(access);
  if (oidc) {
    const { issuer, clientId, audience } = oidc;
    return { access: "oidc", persistedOnly, oidc: clientId ? { issuer, clientId, audience } : undefined };
  }
  if (access === "passthrough") return { access, persistedOnly };
  return { access: typeof access === "object" ? "token" : "open", persistedOnly };
}

function policyFor({ oidc }: ExplorerSetup): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    oidc ? `connect-src 'self' ${new URL(oidc.issuer).origin}` : "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}
