// Tiro's replies about a note, as lines. The annotators and the readers are loaded when the first note is read.
import type { ListedNote, RecordedLine } from "../../../mirror/tiro/listed-notes.ts";
import type { Document } from "../../../notes/document.ts";
import { linesOfSummary, linesOfTurns, type Recording, type Turn } from "../../../notes/recorded.ts";
import type { Content, Paragraph } from "../rest/wire.ts";

/** What a recorder calls a speaker whom nobody has named. */
const UNNAMED = /^speaker[ _]?\d+$/i;

export async function linesOfParagraphs(paragraphs: Paragraph[], note: ListedNote): Promise<RecordedLine[]> {
  const once = [...new Map(paragraphs.map((paragraph) => [paragraph.uuid, paragraph])).values()];
  return linesOfTurns((await Promise.all(once.map(turnsOf))).flat(), recordingOf(note));
}

export async function linesOfContent({ text, isHtml }: Content, note: ListedNote): Promise<RecordedLine[]> {
  return linesOfSummary(isHtml ? await documentOf(text) : text, recordingOf(note));
}

/** A paragraph stays one, unless several people speak in it. */
async function turnsOf({ uuid, text, isHtml, segments }: Paragraph, index: number): Promise<Turn[]> {
  const runs: { who: string; name: string | undefined; parts: string[] }[] = [];
  for (const { text, label, name } of segments.filter((segment) => segment.text)) {
    const [who, last] = [name ?? label, runs.at(-1)];
    if (last?.who === who) last.parts.push(text);
    else runs.push({ who, name: UNNAMED.test(who) ? undefined : name, parts: [text] });
  }
  const said = runs.length > 1 || (runs.length > 0 && !text) ? runs : [{ name: runs[0]?.name, parts: [text] }];
  return Promise.all(
    said.map(async ({ name: speakerName, parts }, nth) => {
      const joined = parts.join(" ");
      const plain = isHtml ? (await documentOf(joined)).blocks.map((block) => block.text).join(" ") : joined;
      return { uuid, ordinal: index + nth / said.length, text: plain.trim() || null, speakerName };
    }),
  );
}

async function documentOf(html: string): Promise<Document> {
  return (await import("../../../notes/formats/html.ts")).readHtml(html).document;
}

function recordingOf({ guid, details }: ListedNote): Recording {
  return { key: guid, title: details.title ?? "", participants: details.participants.map(({ name }) => name) };
}
