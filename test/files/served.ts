import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { vaultOf } from "../notes/vault.ts";

export const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

const NOTES = `notes(first: 50) { nodes { path date isEvent page { name } participants { name }
  passages(first: 50) { nodes { kind text line headings speaker { name } } } } }`;

/** Serves the files, and gives each note by its path. */
export async function served(files, options?) {
  const vault = await vaultOf(files, options);
  const notes = (await vault.get(NOTES)).notes.nodes.map(({ participants, passages: { nodes }, ...note }) => ({
    ...note,
    people: participants.map(({ name }) => name),
    passages: nodes,
    texts: nodes.map(({ text }) => text),
    speakers: nodes.map(({ speaker }) => speaker?.name ?? null),
  }));
  const warnings = vault.logged.warn.filter((line) => line.startsWith("Vault/"));
  return { ...vault, warnings, notes: Object.fromEntries(notes.map((note) => [note.path, note])) };
}

export async function servedNote(path, content) {
  return (await served({ [path]: content })).notes[path];
}

/** The least that Word opens. */
export function wordFile(body: string, otherParts = {}) {
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`;
  return Buffer.from(zipSync({ "word/document.xml": strToU8(xml), ...otherParts }));
}

/** A PDF of one page, whose content is compressed `times` over. */
export function pdfFile(content: string, times = 1) {
  let stream = Buffer.from(content);
  for (let count = 0; count < times; count++) stream = deflateSync(stream);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    `<</Length ${stream.length}/Filter[${"/FlateDecode".repeat(times)}]>>\nstream\n${stream.toString("latin1")}\nendstream`,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer<</Root 1 0 R>>\n%%EOF`, "latin1");
}

/** A Word paragraph of these lines. */
export const wordParagraph = (...lines: string[]) =>
  `<w:p><w:r>${lines.map((line) => `<w:t xml:space="preserve">${line}</w:t>`).join("<w:br/>")}</w:r></w:p>`;
