// A folder is checked, and not only watched, so a change that no watcher hears of shows too.
import { linkSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder, writeFiles } from "../support/files.ts";
import { codes, startGateway } from "../support/gateway.ts";
import { allOf, listen, SOON } from "./listen.ts";

const OFTEN = { freshSeconds: 0.1 };
const NO_CACHE = { "cache-control": "no-cache" };
const [OLD, NEW] = ["The kiln is cold.", "The kiln is hot by now."];
const SEARCH = '{ workspace { passages(text: "kiln") { nodes { text } } } }';

/** Serves `parent/Vault`, or a link to it, from a root that also has room for what is moved out. */
async function serve({ files = {}, isLinked = false, ...options } = {}) {
  const root = tempFolder({ "parent/Vault/Plan.md": OLD });
  const at = (path: string) => join(root, path);
  const dir = at("parent/Vault");
  writeFiles(dir, files);
  linkSync(join(dir, "Plan.md"), at("hard-link.md"));
  if (isLinked) symlinkSync(dir, at("current"));
  const gateway = await startGateway({ notes: [isLinked ? at("current") : dir], ...options });
  /** The passages about the kiln, or else the errors' codes. */
  async function said(headers = {}) {
    const result = await gateway.ask(SEARCH, {}, headers);
    return result.errors ? codes(result) : result.data.workspace.passages.nodes.map(({ text }) => text).sort();
  }
  /** Shows that the folder is being followed. Just after a start it may be listed again for other reasons. */
  async function followsEdits(folder = dir) {
    for (const text of ["A kiln mark.", "One more kiln mark."]) {
      writeFiles(folder, { "Mark.md": text });
      await expect.poll(said, SOON).toContain(text);
    }
    rmSync(join(folder, "Mark.md"));
    await expect.poll(said, SOON).not.toContain("One more kiln mark.");
  }
  await followsEdits();
  return { ...gateway, at, dir, said, followsEdits };
}

/** Each puts `NEW` in the place of `OLD`, and gives the folder that is then to be served. */
const UNHEARD = {
  "an edit through a hard link": ({ at, dir }) => {
    writeFileSync(at("hard-link.md"), NEW);
    return dir;
  },
  "a link that is pointed elsewhere": ({ at }) => {
    writeFiles(at("next"), { "Plan.md": NEW });
    symlinkSync(at("next"), at("current.new"));
    renameSync(at("current.new"), at("current"));
    return at("next");
  },
  "a parent that is replaced": ({ at, dir }) => {
    writeFiles(at("next"), { "Vault/Plan.md": NEW });
    renameSync(at("parent"), at("former"));
    renameSync(at("next"), at("parent"));
    return dir;
  },
};

describe.each(Object.entries(UNHEARD))("%s", (name, change) => {
  const isLinked = name.startsWith("a link");

  test("shows once --fresh has passed, and later edits are watched", async () => {
    const served = await serve({ isLinked });
    const folder = change(served);
    skipSeconds(11);
    await expect.poll(served.said, SOON).toEqual([NEW]);
    await served.followsEdits(folder);
  });

  test.each([11, 0])("shows at once under no-cache, %i s later", async (seconds) => {
    const served = await serve({ isLinked });
    change(served);
    skipSeconds(seconds);
    expect(await served.said(NO_CACHE)).toEqual([NEW]);
  });

  test("is told to a subscriber, with no query to prompt it", async () => {
    const served = await serve({ isLinked, ...OFTEN });
    const heard = await listen(served.url, "subscription { wikiChanged { pages { description } } }");
    change(served);
    await expect.poll(() => allOf(heard, "pages"), SOON).toContainEqual({ description: NEW });
  });
});

describe.each([
  ["is missing", () => {}],
  ["is suddenly empty, as a mount point is", (dir) => mkdirSync(dir, { recursive: true })],
])("a folder that %s", (_, leave) => {
  test.each(["parent/Vault", "parent"])("after %s is moved, is an error until it is back", async (moved) => {
    const { at, dir, said, ask, followsEdits } = await serve(OFTEN);
    renameSync(at(moved), at("away"));
    leave(dir);
    const failure = [expect.stringMatching(/^(?!INTERNAL)\w+ at workspace.passages$/)];
    await expect.poll(said, SOON).toEqual(failure);
    expect(await said(NO_CACHE)).toEqual(failure);
    const { data, errors } = await ask("{ workspace { name pages { totalCount } } }");
    expect([data.workspace, errors[0].message]).toEqual([
      { name: "Vault", pages: null },
      expect.stringMatching(/folder/i),
    ]);
    expect(JSON.stringify(await ask("{ workspace { sync { isComplete } } }"))).not.toContain('"isComplete":true');

    rmSync(at(moved), { recursive: true, force: true });
    renameSync(at("away"), at(moved));
    await expect.poll(said, SOON).toEqual([OLD]);
    await followsEdits();
  });
});

test.each(["scan.pdf", "v1.2"])("a subfolder named %s takes its notes along, out and in", async (name) => {
  const { at, dir, said } = await serve({ files: { [`${name}/Scan.md`]: NEW }, ...OFTEN });
  expect(await said()).toEqual([OLD, NEW]);
  renameSync(join(dir, name), at(name));
  await expect.poll(said, SOON).toEqual([OLD]);
  renameSync(at(name), join(dir, name));
  await expect.poll(said, SOON).toEqual([OLD, NEW]);
});

test.each([
  ["call.vtt", `WEBVTT\n\n00:00.000 --> 00:01.000\n${NEW}\n`],
  ["call.srt", `1\n00:00:00,000 --> 00:00:01,000\n${NEW}\n`],
])("%s is seen when it is copied in and when it is deleted, with no check", async (name, text) => {
  const { dir, said } = await serve({ freshSeconds: 3600 });
  writeFiles(dir, { [name]: text });
  await expect.poll(said, SOON).toEqual([OLD, NEW]);
  rmSync(join(dir, name));
  await expect.poll(said, SOON).toEqual([OLD]);
});
