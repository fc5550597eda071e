// Word's .docx, by way of HTML.
import { unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { LIMITS, LimitError } from "../limits.ts";
import { FileError } from "../problem.ts";
import { readHtml } from "./html.ts";
import type { Reading } from "./readers.ts";

/** Word keeps an encrypted file in the container of its old format, which starts with these bytes. */
const OLD_CONTAINER = "d0cf11e0";
const TEXT_PART = /\.(?:xml|rels)$/i;
// The text of a run that is formatted as hidden, which mammoth would show. Its group is the run's formatting.
const HIDDEN_TEXT =
  /(<w:vanish(?: w:val="(?:1|true|on)")? ?\/>(?:\s*<(?!\/w:rPr>)[^<>]*>){0,60}\s*<\/w:rPr>)(?:\s*(?:<w:t(?: [^<>]*)?>[^<]*<\/w:t>|<w:\w+ ?\/>))+/g;
const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh"],
  includeEmbeddedStyleMap: false,
  externalFileAccess: false,
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

export async function readWord(bytes: Uint8Array): Promise<Reading> {
  if (Buffer.from(bytes.subarray(0, 4)).toString("hex") === OLD_CONTAINER)
    throw new FileError("unreadable", "it is encrypted, or in Word's old format; save it as .docx with no password");
  let html: string;
  try {
    html = (await mammoth.convertToHtml({ buffer: textPartsOf(bytes) }, OPTIONS)).value;
  } catch (error) {
    throw error instanceof LimitError ? error : new FileError("unreadable", "it is broken, or is not a Word file");
  }
  const reading = readHtml(html);
  if (reading.document.blocks.length === 0 && html.includes("<img"))
    throw new FileError("unreadable", "it has only pictures; if it is a scan, run OCR on it");
  return reading;
}

/** The archive without its pictures. mammoth would unzip any amount, and fflate gives no part more than its stated size. */
function textPartsOf(archive: Uint8Array): Buffer {
  let total = 0;
  const parts = unzipSync(archive, {
    filter: ({ name, size, originalSize }) => {
      if (!TEXT_PART.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total > LIMITS.unzippedBytes)
        throw new LimitError(`it is larger than ${LIMITS.unzippedBytes / 2 ** 20} MB once unzipped`);
      return true;
    },
  });
  for (const [name, part] of Object.entries(parts)) parts[name] = withoutHiddenText(Buffer.from(part));
  return Buffer.from(zipSync(parts, { level: 0 }));
}

function withoutHiddenText(xml: Buffer<ArrayBuffer>): Buffer<ArrayBuffer> {
  return xml.includes("<w:vanish") ? Buffer.from(xml.toString().replace(HIDDEN_TEXT, "$1")) : xml;
}
