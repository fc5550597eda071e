// With whole notes off: what stands in for a description, a title or a folder that may not be shown.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, note, openVault, vaultOf, write } from "../notes/vault.ts";
import { SOON } from "./listen.ts";

const OFF = { wholeNotes: false };
const WATCHED = { ...OFF, watch: true };
const titlesOf = (folders) => folders.map(({ title }) => title).sort();

test.each([
  ["a first sentence", "The wifi password is okapi.", null],
  ["a list item", "- The wifi password is okapi.", null],
  ["a summary", note("summary: The wifi password is okapi."), null],
  ["a Logseq summary", "summary:: The wifi password is okapi.", null],
  ["a summary beside an empty description", note('description: ""\nsummary: It is okapi.'), null],
  ["a sentence under a header line", "# Scratch\nOwner: Ann\nStatus: open\nDescription: a plan\n\nIt is okapi.", null],
  ["a sentence before one that names a page", "It is okapi.\n\nWe set [[Pricing]].", "We set Pricing."],
  ["a summary before one that names a page", note("summary: It is okapi.", "We set [[Pricing]]."), "We set Pricing."],
  ["a sentence under a description", note("description: Loose ends.", "It is okapi."), "Loose ends."],
])("%s is no page's description", async (_, text, description) => {
  const { get, search } = await vaultOf({ "Scratch.md": text, "Pricing.md": "" }, OFF);
  expect((await get('page(name: "Scratch") { description descriptionStatus }')).page).toEqual({
    description,
    descriptionStatus: description && "READY",
  });
  expect(await search("okapi")).toEqual([]);
});

test("a description goes when its paragraph stops naming a page", async () => {
  const { dir, page } = await vaultOf({ "Scratch.md": "We set [[Pricing]].", "Pricing.md": "" }, WATCHED);
  expect((await page("Scratch")).description).toBe("We set Pricing.");
  write(dir, { "Scratch.md": "We set okapi as the password." });
  await expect.poll(async () => (await page("Scratch")).description, SOON).toBeNull();
});

test.each([
  ["a heading that names no page", "# Layoffs", "2026-03-05-sync"],
  ["a title property", note("title: Layoffs"), "2026-03-05-sync"],
  ["a heading that names a page", "# Pricing review", "Pricing review"],
])("the title of a meeting with %s shows nothing hidden", async (_, opening, title) => {
  const files = { "2026-03-05-sync.md": `${opening}\n\nWe set Pricing.`, "Pricing.md": "" };
  const { get } = await vaultOf(files, OFF);
  expect((await get("notes { nodes { title } }")).notes.nodes).toEqual([{ title }]);
});

test("a title goes with the page that its heading named", async () => {
  const files = { "2026-03-05.md": "# Merger talks\n\nWe set Pricing.", "Pricing.md": "", "Merger.md": "" };
  const { dir, get } = await vaultOf(files, WATCHED);
  const titles = async () => titlesOf((await get("notes { nodes { title } }")).notes.nodes);
  expect(await titles()).toEqual(["Merger talks"]);
  rmSync(join(dir, "Merger.md"));
  await expect.poll(titles, SOON).toEqual(["2026-03-05"]);
});

const FOLDERS = {
  "Pricing.md": "",
  "team/sales/2026-03-05.md": "We set Pricing.",
  "team/layoffs/2026-03-06.md": "Nothing that names a page.",
};

test("a folder is listed for as long as a note that can be seen lies under it", async () => {
  const { dir, folders } = await vaultOf(FOLDERS, WATCHED);
  expect(titlesOf(await folders())).toEqual(["sales", "team"]);
  write(dir, { "team/layoffs/2026-03-06.md": "Pricing too.", "team/sales/2026-03-05.md": "No longer." });
  await expect.poll(async () => titlesOf(await folders()), SOON).toEqual(["layoffs", "team"]);
});

test("a hidden note or folder is answered for as one that does not exist", async () => {
  const dir = folderOf(FOLDERS);
  const whole = await openVault(dir);
  const path = "team/layoffs/2026-03-06.md";
  const { noteId } = (await whole.get(`note(path: "${path}") { noteId }`)).note;
  const { id } = (await whole.folders()).find(({ title }) => title === "layoffs");
  const query = `{ workspace {
    byPath: note(path: "${path}") { title } byId: note(noteId: "${noteId}") { title }
    notes(folderId: ${id}) { totalCount } passages(folderId: ${id}) { totalCount } graph(folderId: ${id}) { nodes { name } }
  } _entities(representations: [{ __typename: "WikiNote", workspaceGuid: "ws_vault", noteId: "${noteId}" }]) {
    ... on WikiNote { title path }
  } }`;
  const { [path]: _, ...others } = FOLDERS;
  const [hiding, lacking] = [await openVault(dir, OFF), await vaultOf(others, OFF)];
  const { data, errors } = await lacking.ask(query);
  expect(errors.map(({ extensions }) => extensions.code)).toContain("NOT_FOUND");
  expect(await hiding.ask(query)).toMatchObject({ data, errors });
});
