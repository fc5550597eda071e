// A PDF's text, page by page. Its scripts, forms and attachments are not looked at.

import { getDocumentProxy } from "unpdf";
import { checkLimit, LIMITS, LimitError } from "../../limits.ts";
import { FileError, type Problem } from "../../problem.ts";
import { outlined } from "../outline.ts";
import type { Reading } from "../readers.ts";
import { blocksOf } from "./blocks.ts";
import { type Line, linesOf, withoutRunningHeads } from "./lines.ts";
import { withWholeRows } from "./tables.ts";

const OPTIONS = { isEvalSupported: false, disableFontFace: true, useSystemFonts: false, verbosity: 0 };

export async function readPdf(bytes: Uint8Array): Promise<Reading> {
  const pages = await pagesOf(bytes).catch((error: unknown) => {
    if (error instanceof LimitError) throw error;
    const isEncrypted = error instanceof Error && error.name === "PasswordException";
    throw new FileError(
      "unreadable",
      isEncrypted ? "it is encrypted; save it with no password" : "it is broken, or is not a PDF",
    );
  });
  const empty = pages.flatMap((lines, index) => (lines.length === 0 ? index + 1 : []));
  if (empty.length === pages.length)
    throw new FileError("unreadable", "it has no text; if it is a scan, run OCR on it");
  const more = empty.length > 1 ? `, nor have ${empty.length - 1} later pages` : "";
  const problem: Problem = { kind: "scan", message: `page ${empty[0]} has no text${more}; the rest is read` };
  return {
    document: { properties: [], blocks: outlined(blocksOf(withWholeRows(withoutRunningHeads(pages)))), firstLine: 1 },
    problems: empty.length > 0 ? [problem] : [],
  };
}

async function pagesOf(bytes: Uint8Array): Promise<Line[][]> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS);
  try {
    checkLimit(pdf.numPages, LIMITS.pdfPages, "pages");
    const pages: Line[][] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const runs = (await page.getTextContent()).items.filter((item) => "str" in item);
      for (const { str } of runs) characters += str.length;
      checkLimit(characters, LIMITS.bytes, "characters");
      pages.push(linesOf(runs, number, page.getViewport({ scale: 1 })));
      page.cleanup();
    }
    return pages;
  } finally {
    await pdf.destroy();
  }
}
