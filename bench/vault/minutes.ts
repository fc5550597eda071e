// The same minutes as each kind of file.
import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";

export type Ending = keyof typeof WRITERS;
type Paragraph = [isHeading: boolean, text: string];

/** LibreOffice's own styles and settings, which mammoth reads for each file. */
const WORD_PARTS = unzipSync(readFileSync(new URL("../../test/files/fixtures/minutes.docx", import.meta.url)));
const PEOPLE = ["Noor Haddad", "Piet van Loon", "Jonas Ekdahl", "Wilhelmina Strand", "Casimir Dunleavy"];
const PDF_LINES = 35;

const WRITERS = {
  md: (paragraphs: Paragraph[]) =>
    paragraphs.map(([isHeading, text]) => (isHeading ? `## ${text}` : text)).join("\n\n"),
  txt: (paragraphs: Paragraph[]) => paragraphs.map(([, text]) => text).join("\n\n"),
  html: (paragraphs: Paragraph[]) =>
    paragraphs.map(([isHeading, text]) => (isHeading ? `<h2>${text}</h2>` : `<p>${text}</p>`)).join("\n"),
  docx: wordFile,
  pdf: pdfFile,
};

/** Each topic is a heading, three remarks and a decision. */
export function minutes(ending: Ending, serial: number, topics: number): string | Uint8Array {
  const day = new Date(Date.UTC(2020, 0, 1 + serial)).toISOString().slice(0, 10);
  const paragraphs: Paragraph[] = [
    [false, `Date: ${day}`],
    [false, `Present: ${PEOPLE.join(", ")}`],
  ];
  for (let topic = 0; topic < topics; topic++) {
    paragraphs.push([true, `Boat ${topic}`]);
    for (const remark of [0, 1, 2])
      paragraphs.push([
        false,
        `${PEOPLE[(serial + topic + remark) % PEOPLE.length]}: Its hull needs ${remark + 2} more coats before race ${serial}.`,
      ]);
    paragraphs.push([false, `Decision: boat ${topic} stays ashore until then.`]);
  }
  return WRITERS[ending](paragraphs);
}

function wordFile(paragraphs: Paragraph[]): Uint8Array {
  const body = paragraphs.map(
    ([isHeading, text]) =>
      `<w:p><w:pPr><w:pStyle w:val="${isHeading ? "Heading2" : "Normal"}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`,
  );
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body.join("")}</w:body></w:document>`;
  return zipSync({ ...WORD_PARTS, "word/document.xml": strToU8(xml) });
}

/** The catalogue, the list of pages, a font, and then each page and its text. */
function pdfFile(paragraphs: Paragraph[]): string {
  const lines = paragraphs.map(([isHeading, text]) => `/F ${isHeading ? 14 : 10} Tf 0 -20 Td (${text}) Tj`);
  const pages = Array.from({ length: Math.ceil(lines.length / PDF_LINES) }, (_, page) => {
    const text = `BT 60 760 Td ${lines.slice(page * PDF_LINES, (page + 1) * PDF_LINES).join("\n")} ET`;
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * page} 0 R>>`,
      `<</Length ${text.length}>>stream\n${text}\nendstream`,
    ];
  });
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, page) => `${4 + 2 * page} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ...pages.flat(),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
}
