// What Logseq writes into a block besides its text.
import { keyOf } from "../../text.ts";

const MAY_HAVE_RECORDS = /:LOGBOOK:|(?:SCHEDULED|DEADLINE): </;
const PLANNING = /^(?:(?:SCHEDULED|DEADLINE): <[^<>]*> ?)+$/;
const MAY_HAVE_MARKUP = /\{\{|#\+|\^\^/;
// Code comes first, so that nothing in it is taken for the rest.
const MARKUP =
  /(`{1,3})[^`]*\1|\{\{query [^{}\n]*\}\}|\{\{(?:embed|cloze) ([^{}\n]*)\}\}|\^\^(?=\S)([^^\n]+)(?<=\S)\^\^|^#\+BEGIN_QUERY$[^#]*^#\+END_QUERY$|^#\+(?:BEGIN|END)_[A-Z]+\b.*/gm;

/** A block with no queries, and with only the text of its embeds, highlights and quotes. No line moves. */
export function withoutMarkup(source: string): string {
  if (!MAY_HAVE_MARKUP.test(source)) return source;
  return source.replace(MARKUP, (all, code, embedded, marked) =>
    code ? all : (embedded ?? marked ?? all.replace(/.+/g, "")),
  );
}

/** A block without its time records and planning lines. They are left empty, so that no line moves. */
export function withoutRecords(source: string): string {
  if (!MAY_HAVE_RECORDS.test(source)) return source;
  let isInLogbook = false;
  const lines = source.split("\n").map((written) => {
    const line = written.trim();
    const isRecord = isInLogbook || line === ":LOGBOOK:";
    isInLogbook = isRecord && line !== ":END:";
    return isRecord || PLANNING.test(line) ? "" : written;
  });
  return lines.join("\n");
}

/** Whether a list item's field is Logseq's own bookkeeping. */
export function isBookkeeping(name: string): boolean {
  return ["id", "collapsed"].includes(keyOf(name));
}
