// What any source must do, whichever side of the REST contract it is on.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openSample } from "../../src/sources/folder/sample.ts";
import { TiroHttp } from "../../src/sources/tiro/rest/http.ts";
import { readReply } from "../../src/sources/tiro/rest/read-reply.ts";
import { type Call, keyRoutes, type WorkspaceRoutes, workspaceRoutes } from "../../src/sources/tiro/rest/routes.ts";
import type { Transport } from "../../src/sources/tiro/rest/transport.ts";
import type { Row } from "../../src/sources/tiro/rest/wire.ts";
import { KEY, startUpstream } from "../support/upstream.ts";

const SOURCES = {
  "a folder of notes": async () => {
    const source = await openSample("sample/Acme", { log: { debug() {}, info() {}, warn() {}, error() {} } });
    return { source, close: source.close };
  },
  "the stand-in for Tiro": async () => {
    const upstream = await startUpstream();
    return { source: new TiroHttp(upstream.url, "test").transport(KEY), close: upstream.close };
  },
};

describe.each(Object.entries(SOURCES))("%s", (_, open) => {
  let opened: { source: Transport; close(): unknown };
  let routes: WorkspaceRoutes;
  let rows: Row[];
  let hub: Row;
  const get = async <Data>(call: Call<Data>) =>
    readReply(call, await opened.source.get(call.path, call.query, new AbortController().signal));
  const guids = (items: { guid: string }[] = []) => items.map(({ guid }) => guid).sort();
  const fails = (call: Call<unknown>, code: string) =>
    expect(get(call)).rejects.toMatchObject({ extensions: { code } });

  beforeAll(async () => {
    opened = await open();
    routes = workspaceRoutes((await get(keyRoutes.home())).guid);
    rows = (await get(routes.pages({}))).content;
    [hub] = rows.toSorted((a, b) => b.mentionCountVisible - a.mentionCountVisible);
  });
  afterAll(() => opened.close());

  test("gates the wiki of a closed workspace, and refuses one out of reach", async () => {
    const closed = (await get(keyRoutes.workspaces())).workspaces.filter(({ isWikiEnabled }) => !isWikiEnabled);
    await fails(workspaceRoutes(closed[0].guid).pages({}), "WIKI_PLAN_REQUIRED");
    await fails(workspaceRoutes(closed[1].guid).seed({}, 1), "WIKI_NOT_ACTIVATED");
    expect(await get(workspaceRoutes(closed[0].guid).folders())).toBeInstanceOf(Array);
    await fails(workspaceRoutes("ws_none").pages({}), "FORBIDDEN");
  });

  test("pages through its rows with a cursor", async () => {
    const first = await get(routes.pages({}, undefined, 7));
    const rest = await get(routes.pages({}, first.nextCursor));
    expect([first.content.length, rest.nextCursor]).toEqual([7, null]);
    expect([...first.content, ...rest.content]).toEqual(rows);
  });

  test("filters by type and by since, which is inclusive, and searches names", async () => {
    const since = Date.parse(hub.updatedAt);
    const expected = rows.filter((row) => row.pageType === hub.pageType && Date.parse(row.updatedAt) >= since);
    expect(guids((await get(routes.pages({ type: hub.pageType, since }))).content)).toEqual(guids(expected));
    expect(guids((await get(routes.seed({ type: hub.pageType, since }, 200))).nodes)).toEqual(guids(expected));
    const found = await get(routes.pages({ q: hub.canonicalName }));
    expect([found.content[0].guid, found.nextCursor]).toEqual([hub.guid, null]);
  });

  test("gives each page the links, aliases and mentions that its row counts", async () => {
    for (const row of rows) {
      const { links = [], aliases = [] } = await get(routes.page(row.guid));
      expect(row).toMatchObject({
        linkCountIn: links.filter(({ targetPageGuid }) => targetPageGuid === row.guid).length,
        linkCountOut: links.filter(({ sourcePageGuid }) => sourcePageGuid === row.guid).length,
        aliasCount: aliases.length,
        mentionCountVisible: (await get(routes.mentions(row.guid))).content.length,
      });
    }
  });

  test("agrees with itself across the graph routes", async () => {
    const { links = [] } = await get(routes.page(hub.guid));
    const ends = [...new Set(links.flatMap((edge) => [edge.sourcePageGuid, edge.targetPageGuid]))].sort();
    const around = await get(routes.around(hub.guid, 1));
    expect(guids(around.nodes)).toEqual(ends);
    expect(around.edges).toEqual(expect.arrayContaining(links));
    expect((await get(routes.links(ends))).edges).toEqual(expect.arrayContaining(links));
    expect(ends).toEqual(expect.arrayContaining(guids((await get(routes.expand(hub.guid, 1))).nodes)));
  });

  test("refuses an unknown page, a made-up cursor and a limit out of range", async () => {
    for (const call of [routes.page("x"), routes.mentions("x"), routes.around("x", 1), routes.expand("x", 1)])
      await fails(call, "NOT_FOUND");
    for (const call of [routes.pages({}, "made-up"), routes.seed({}, 201)]) await fails(call, "BAD_USER_INPUT");
  });
});
