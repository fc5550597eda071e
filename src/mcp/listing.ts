import { mayCallTiro, type Settings, showsWholeNotes } from "../config/settings.ts";
import { expandShorthand } from "../primitives/time-input.ts";
import { TimeZone } from "../primitives/time-zone.ts";
import { type Tool, titleOf } from "./tool.ts";

const READ_NOTES = [
  "ask_wiki",
  "get_wiki_history",
  "get_wiki_digest",
  "search_wiki_text",
  "list_wiki_notes",
  "get_wiki_note",
  "list_related_pages",
  "get_wiki_timeline",
  "get_wiki_overview",
  "query_wiki",
];
const PARAGRAPHS_ONLY =
  "On this server it sees only paragraphs that name a page, so finding nothing does not mean that it was never said.";

/** The tools as a gateway with these settings lists them, by name. */
export function listed(tools: Tool[], settings: Settings): Map<string, Tool> {
  const openWorldHint = mayCallTiro(settings);
  const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint };
  const zone = new TimeZone(settings.timeZone);
  const offered = tools.filter(({ isOpen }) => !(isOpen && settings.persistedOnly));
  return new Map(
    offered.map(({ listing, call }) => {
      const { name } = listing;
      const seesPart = !showsWholeNotes(settings) && READ_NOTES.includes(name);
      const description = seesPart ? `${listing.description} ${PARAGRAPHS_ONLY}` : listing.description;
      return [
        name,
        {
          listing: { ...listing, title: titleOf(name), description, annotations },
          call: (given, run) => call(withDates(given, zone), run),
        },
      ];
    }),
  );
}

/** Spells out a `since` or an `until` such as 7d. */
function withDates(given: Record<string, unknown>, zone: TimeZone): Record<string, unknown> {
  const bounds = Object.entries(given).filter(([name, value]) => /^(?:since|until)$/.test(name) && value);
  const dates = bounds.map(([name, value]) => [name, expandShorthand(String(value), zone.dayOf(Date.now()))]);
  return { ...given, ...Object.fromEntries(dates.filter(([name = "", date]) => date !== String(given[name]))) };
}
