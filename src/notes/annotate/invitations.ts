// Gemini's notes list a calendar event's guests as "Invited", and then a link to each one's address, with no commas.
import { wordAt } from "../text.ts";
import { attendeeIn, type Listed } from "./attendee-names.ts";
import { linesOf, type Segment } from "./segments.ts";
import { wordsFor } from "./words.ts";

const OPENING = new RegExp(`^${wordsFor("invited", "attendees")}[:：]? ?$`, "i");
/** Such a line stands under the title and the date. */
const OPENING_PASSAGES = 10;

/** Those who declined are struck out. */
export function findInvited(segments: readonly Segment[]): Listed[] {
  return segments.slice(0, OPENING_PASSAGES).flatMap((segment) => {
    const { text, marks } = segment.block;
    const links = marks.filter((mark) => mark.kind === "link" && mark.target.startsWith("mailto:") && !mark.isAddress);
    const [line] = links.length > 0 ? linesOf(segment) : [];
    if (!line || segment.at > 0 || !OPENING.test(text.slice(0, links[0]?.start))) return [];
    const struck = new Set(marks.filter(({ kind }) => kind === "struck").map(({ end }) => end));
    return links.flatMap(({ start, end }) => {
      const at = wordAt(text, start);
      const guest = end <= line.at + line.text.length && attendeeIn({ text: text.slice(at, end), at }, segment, line);
      return guest ? { ...guest, rule: "invited", isAbsent: struck.has(end) } : [];
    });
  });
}
