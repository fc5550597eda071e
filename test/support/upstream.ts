// A stand-in for Tiro on loopback. It counts its calls, keeps Tiro's rate limit, and misbehaves on request.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { answerWiki, Refusal, type Sees } from "./contract.ts";
import { answerNotes } from "./note-routes.ts";
import { FOLDERS, generateWiki, type TestWiki } from "./wiki.ts";

export const KEY = "owner.s3cret";
/** Reaches `ws_main` only, and sees only the notes with an even id. */
export const GUEST_KEY = "guest.s3cret";
/** Reaches `ws_other` only, whose page guids repeat those of `ws_main`. */
export const OTHER_KEY = "other.s3cret";

export const PLAN_GATE = {
  success: false,
  error_code: "WIKI_PLAN_REQUIRED",
  message: "요금제를 올려 주세요.",
  current_plan: "Lite",
  required_plans: ["pro", "max", "team", "enterprise"],
  action_url: "https://tiro.ooo/#pricing",
  status_code: 402,
};

export const SWITCH_GATE = {
  ...PLAN_GATE,
  error_code: "WIKI_NOT_ACTIVATED",
  message: "위키가 꺼져 있어요.",
  current_plan: "Pro",
  required_plans: null,
  action_url: null,
};

export interface Call {
  key: string;
  url: string;
  /** What follows the workspace and `wiki/`, such as `pages/p1/mentions`, `folders` or `workspaces/me`. */
  route: string;
  query: URLSearchParams;
  /** What was sent, or is about to be. */
  status: number;
}

export interface Reply {
  status: number;
  body: unknown;
  headers: Record<string, string>;
}

/** May edit `reply`, which already holds the true answer, or take over `response` and return true. */
export type Intercept = (call: Call, reply: Reply, response: ServerResponse) => unknown;

export interface UpstreamOptions {
  /** `ws_main`'s wiki, or how many pages to generate for it. */
  wiki?: TestWiki | number;
  latencyMs?: number;
  /** Calls per key in any 60 seconds. */
  limit?: number;
}

export async function startUpstream({ wiki: given = 60, latencyMs = 0, limit = 600 }: UpstreamOptions = {}) {
  const wiki = typeof given === "number" ? generateWiki(given) : given;
  const workspaces: Record<string, { name: string; wiki?: TestWiki; gate?: object }> = {
    ws_lite: { name: "Lite", gate: PLAN_GATE },
    ws_main: { name: "Main", wiki },
    ws_off: { name: "Off", gate: SWITCH_GATE },
    ws_other: { name: "Other", wiki: generateWiki(30, 2) },
  };
  const keys = new Map<string, { reach: string[]; home?: string; sees?: Sees }>([
    [KEY, { reach: ["ws_lite", "ws_main", "ws_off"], home: "ws_main" }],
    [GUEST_KEY, { reach: ["ws_main"], home: "ws_main", sees: ({ noteId }) => noteId % 2 === 0 }],
    [OTHER_KEY, { reach: ["ws_other"], home: "ws_other" }],
  ]);
  const admitted = new Map<string, number[]>();
  const describe = (guid: string) => ({ guid, name: workspaces[guid].name, isWikiEnabled: !workspaces[guid].gate });

  function answer({ key, route, query }: Call, guid: string | undefined): Omit<Reply, "headers"> & Partial<Reply> {
    const holder = keys.get(key);
    if (!holder) throw new Refusal(401, "Invalid API key");
    const times = admitted.get(key) ?? [];
    admitted.set(key, times);
    const wait = (times.at(-upstream.limit) ?? 0) + 60_000 - Date.now();
    if (wait > 0) return { status: 429, body: {}, headers: { "retry-after": String(Math.ceil(wait / 1000)) } };
    times.push(Date.now());

    if (route === "workspaces") return { status: 200, body: { workspaces: holder.reach.map(describe) } };
    if (route === "workspaces/me" && holder.home) return { status: 200, body: describe(holder.home) };
    if (route.startsWith("notes/") || (route === "notes" && guid && holder.reach.includes(guid))) {
      const wikis = (guid ? [guid] : holder.reach).flatMap((reached) => workspaces[reached].wiki ?? []);
      return { status: 200, body: answerNotes(wikis, holder.sees, route, query) };
    }
    if (guid === undefined) throw new Refusal(404, "No such route");
    if (!holder.reach.includes(guid)) throw new Refusal(403, "Not a member");
    if (route === "folders") return { status: 200, body: FOLDERS };
    const { gate, wiki } = workspaces[guid];
    if (gate || !wiki) return { status: 402, body: gate };
    return { status: 200, body: answerWiki(wiki, holder.sees, route, query) };
  }

  const server = createServer(async ({ url = "", headers }, response) => {
    const [path, search] = url.split("?");
    const [, guid, rest] = /^\/v1\/external\/workspaces\/([^/]+)\/(?:wiki\/)?(.+)$/.exec(path) ?? [];
    const key = headers.authorization?.slice("Bearer ".length) ?? "";
    const call = {
      key,
      url,
      route: rest ?? path.replace("/v1/external/", ""),
      query: new URLSearchParams(search),
      status: 0,
    };
    let reply: Reply;
    try {
      reply = { headers: {}, ...answer(call, guid && decodeURIComponent(guid)) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reply = {
        status: error.status,
        body: { error: { code: error.status * 1000, message: error.message } },
        headers: {},
      };
    }
    // The reply is of this moment, however long it is then held up.
    reply.body = JSON.parse(JSON.stringify(reply.body));
    reply.headers.date = new Date(Date.now()).toUTCString();
    call.status = reply.status;
    upstream.calls.push(call);
    if (upstream.latencyMs > 0) await sleep(upstream.latencyMs);
    if ((await upstream.intercept?.(call, reply, response)) === true) return;
    call.status = reply.status;
    response
      .writeHead(reply.status, { "content-type": "application/json", ...reply.headers })
      .end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  /** All of it is live: a test may change any part at any time. */
  const upstream = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    wiki,
    workspaces,
    keys,
    latencyMs,
    limit,
    calls: [] as Call[],
    intercept: undefined as Intercept | undefined,
    /** The routes called since this was last asked. */
    takeRoutes: () => upstream.calls.splice(0).map(({ route }) => route),
    close: () => server.close().closeAllConnections(),
  };
  return upstream;
}

export type Upstream = Awaited<ReturnType<typeof startUpstream>>;
