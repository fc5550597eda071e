// Writes small vaults to temporary folders, and reads their wikis back through the REST contract.
import { realpathSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { openFolder } from "../../src/sources/folder/folder.ts";
import { tempFolder, writeFiles } from "../support/files.ts";

/** When every file of a vault was last modified. */
export const FILE_TIME = "2020-02-02T02:02:02.000Z";

/** A note with these lines of front matter. */
export function note(properties, body = "") {
  return `---\n${properties}\n---\n${body}`;
}

export function write(dir, files) {
  writeFiles(dir, files);
  for (const path of Object.keys(files)) utimesSync(join(dir, path), new Date(FILE_TIME), new Date(FILE_TIME));
}

/** A folder called `name` that holds `files`, alone in its parent and removed after the test. */
export function folderOf(files, name = "Vault") {
  const dir = realpathSync(tempFolder({}, name));
  write(dir, files);
  return dir;
}

export function vaultOf(files, options) {
  return openVault(folderOf(files), options);
}

export async function pagesOf(files) {
  return (await vaultOf(files)).pages();
}

export async function openVault(dir, options = {}) {
  const logged = { debug: [], info: [], warn: [], error: [] };
  const log = Object.fromEntries(Object.keys(logged).map((level) => [level, (_, line) => logged[level].push(line)]));
  const folder = await openFolder(dir, { log, ...options });
  onTestFinished(() => folder.close());

  const request = (route, query) =>
    folder.get(`/workspaces/${encodeURIComponent(folder.guid)}/${route}`, new URLSearchParams(query));

  async function get(route, query) {
    const { status, body } = await request(route, query);
    expect(status, JSON.stringify(status === 200 || body)).toBe(200);
    return body;
  }

  async function list(route, query) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const body = await get(route, { limit: 200, ...query, cursor });
      items.push(...body.content);
      cursor = body.nextCursor;
    }
    return items;
  }

  /** Every page in full, in the order of the list. */
  async function pages() {
    const all = [];
    for (const { guid } of await list("wiki/pages")) {
      all.push({ ...(await get(`wiki/pages/${guid}`)), mentions: await list(`wiki/pages/${guid}/mentions`) });
    }
    return all;
  }

  return { dir, folder, logged, request, get, list, pages, page: async (name) => pageNamed(await pages(), name) };
}

export function namesOf(pages) {
  return pages.map((page) => page.canonicalName);
}

export function pageNamed(pages, name) {
  expect(namesOf(pages)).toContain(name);
  return pages.find((page) => page.canonicalName === name);
}

/** Each link once, sorted, as "A -type-> B" or, with no direction, "A -type- B". */
export function linksOf(pages) {
  const names = new Map(pages.map((page) => [page.guid, page.canonicalName]));
  const links = new Map(pages.flatMap((page) => page.links.map((link) => [link.guid, link])));
  return [...links.values()]
    .map(({ sourcePageGuid, targetPageGuid, linkType, isDirectional }) => {
      const ends = [names.get(sourcePageGuid), names.get(targetPageGuid)];
      return isDirectional ? ends.join(` -${linkType}-> `) : ends.sort().join(` -${linkType}- `);
    })
    .sort();
}
