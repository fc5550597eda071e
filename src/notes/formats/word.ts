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
const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh"],
  includeEmbeddedStyleMap: false,
  externalFileAccess: false,
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

export async function readWord(bytes: Buffer): Promise<Reading> {
  if (bytes.toString("hex", 0, 4) === OLD_CONTAINER)
    throw new FileError("unreadable", "it is encrypted, or in Word's old format; save it as .docx with no password");
  let html: string;
  try {
    html = (await mammoth.convertToHtml({ buffer: textPartsOf(bytes) }, OPTIONS)).value;
  } catch (error) {
    throw error instanceof LimitError ? error : new FileError("unreadable", "it is broken, or is not a Word file");
  }
  return readHtml(html);
}

/** The archive without its pictures. mammoth would unzip any amount, and fflate gives no part more than its stated size. */
function textPartsOf(archive: Buffer): Buffer {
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
  return Buffer.from(zipSync(parts, { level: 0 }));
}
