// Writes small vaults to temporary folders, and reads their wikis back through GraphQL.
import { realpathSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { createGateway } from "../../src/index.ts";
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

const PAGES = `query ($after: String, $since: DateTime, $type: String, $first: Int = 200) { workspace {
  list: pages(first: $first, after: $after, since: $since, type: $type) { nextCursor nodes {
    guid canonicalName: name pageType entitySubtype extractionStatus mentionCountVisible: mentionCount description
    descriptionStatus aliases aliasCount linkCountIn: incomingLinkCount linkCountOut: outgoingLinkCount createdAt updatedAt
  } }
} }`;
const LINKS = `query ($after: String, $guid: ID) { workspace { page(guid: $guid) { list: links(first: 200, after: $after) {
  nextCursor nodes: edges { link { guid sourcePageGuid targetPageGuid linkType: type isDirectional linkTypeDisplayEn: label } }
} } } }`;
const MENTIONS = `query ($after: String, $guid: ID) { workspace { page(guid: $guid) { list: mentions(first: 200, after: $after) {
  nextCursor nodes { guid kind extractedText: text createdAt note { noteId noteTitle: title notePath: path } }
} } } }`;

/** A gateway over `dir`, once its first load is done. It watches only if `options` say so. */
export async function openVault(dir, options = {}) {
  const logged = { debug: [], info: [], warn: [], error: [] };
  /** How many files each load that wrote anything had to read. */
  const filesRead = [];
  const record = (level) => (fields, line) => {
    if (line !== "Answered an operation") logged[level].push(line);
    if ("filesRead" in fields) filesRead.push(fields.filesRead);
  };
  const log = Object.fromEntries(Object.keys(logged).map((level) => [level, record(level)]));
  const gateway = await createGateway({ access: "local", notes: [dir], watch: false, log, ...options });
  onTestFinished(gateway.close);

  async function ask(query, variables?) {
    const init = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query, variables }),
    };
    return (await gateway.fetch(new Request("http://localhost/graphql", init))).json();
  }

  /** The workspace's fields, which must all succeed. */
  async function get(selection) {
    const { data, errors } = await ask(`{ workspace { ${selection} } }`);
    expect(errors).toBeUndefined();
    return data.workspace;
  }

  async function readAll(query, variables) {
    const items = [];
    for (let after: string | null | undefined; after !== null; ) {
      const { data, errors } = await ask(query, { ...variables, after });
      expect(errors).toBeUndefined();
      const { nodes, nextCursor } = (data.workspace.page ?? data.workspace).list;
      items.push(...nodes);
      after = nextCursor;
    }
    return items;
  }

  /** The pages' rows. */
  const list = (variables?) => readAll(PAGES, variables);

  /** Every page in full, in the order of the list. */
  async function pages() {
    const all = [];
    for (const row of await list()) {
      const [links, mentions] = await Promise.all([LINKS, MENTIONS].map((query) => readAll(query, { guid: row.guid })));
      all.push({
        ...row,
        links: links.map(({ link }) => link),
        mentions: mentions.map(({ note, ...rest }) => ({ ...rest, ...note })),
      });
    }
    return all;
  }

  const search = async (keyword) =>
    (
      await get(
        `search(keyword: ${JSON.stringify(keyword)}) { canonicalName: name pageGuid relevance page { description } }`,
      )
    ).search;
  const folders = async () => (await get("folders { id: folderId title parentId }")).folders;
  await folders();
  return {
    dir,
    close: gateway.close,
    logged,
    filesRead,
    ask,
    get,
    list,
    pages,
    search,
    folders,
    page: async (name) => pageNamed(await pages(), name),
  };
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
