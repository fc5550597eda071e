/** What one note may hold. Each bounds the time or memory that a single file can take from the others. */
export const LIMITS = {
  bytes: 10 * 1024 * 1024,
  /** Of a Word file or a PDF, with its pictures. */
  binaryBytes: 100 * 1024 * 1024,
  /** Of a Word file, without its pictures. */
  unzippedBytes: 30 * 1024 * 1024,
  pdfPages: 2000,
  /** Of one page's content, or one font, once unzipped. */
  pdfStreamBytes: 64 * 1024 * 1024,
  /** To read one Word file or PDF. */
  seconds: 120,
  heapMegabytes: 2048,
  htmlDepth: 1000,
  lines: 250_000,
  frontMatterCharacters: 100_000,
  /** The Markdown parser keeps an object or two for each mark until the paragraph ends. */
  marksInParagraph: 150_000,
  marks: 1_500_000,
  linkTargets: 50_000,
  aliases: 1000,
} as const;

/** A note past one of the limits. The message says which, and holds none of the note's text. */
export class LimitError extends Error {
  override readonly name = "LimitError";
}

export function checkLimit(count: number, max: number, what: string): void {
  if (count > max) throw new LimitError(`it has more than ${max.toLocaleString("en")} ${what}`);
}
