import { linesOf } from "../formats/lines.ts";
import type { Entry } from "../formats/outline.ts";
import { attendeeIn, type Listed } from "./attendee-names.ts";
import { isPlaceholder, type Piece, saysAbsent } from "./names.ts";
import { oneOf } from "./words.ts";

/** The index of each column that matters, or -1. */
export type Columns = Record<"name" | "label" | "organization" | "presence", number>;

const NAME = oneOf("nameColumn");
const LABEL = oneOf("labelColumn");
const ORGANIZATION = oneOf("organizationColumn");
const PRESENCE = oneOf("presenceColumn");
const NO_ORGANIZATION = oneOf("noOrganization");
const DID_NOT_COME = /^(?:no?|-|❌|✗|×|)$/i;

/** The columns of a table's header, if one of them holds names. */
export function columnsOf(header: Entry): Columns | undefined {
  const cells = cellsOf(header);
  const find = (words: RegExp): number => cells.findIndex(({ text }) => words.test(text));
  if (find(NAME) < 0) return undefined;
  return { name: find(NAME), label: find(LABEL), organization: find(ORGANIZATION), presence: find(PRESENCE) };
}

export function attendeeInRow(row: Entry, columns: Columns): Listed | undefined {
  const cells = cellsOf(row);
  const [line] = linesOf(row);
  const [name, label, organization] = [cells[columns.name], cells[columns.label], cells[columns.organization]];
  if (!line || !name || saysAbsent(line.text)) return undefined;
  if (columns.presence >= 0 && DID_NOT_COME.test(cells[columns.presence]?.text ?? "")) return undefined;
  const attendee = attendeeIn(name, row, line);
  if (attendee && label?.text) attendee.labels.push(label.text);
  if (attendee && organization && isOrganization(organization.text)) attendee.organization = organization;
  return attendee;
}

function isOrganization(text: string): boolean {
  return text.length <= 80 && /\p{L}/u.test(text) && !isPlaceholder(text) && !NO_ORGANIZATION.test(text);
}

/** Split where `prose` has a bar, since one in code or in a link's text ends no cell. */
function cellsOf({ passage: { text, prose } }: Entry): Piece[] {
  let start = 0;
  return prose.split("|").map(({ length }) => {
    const cell = text.slice(start, start + length);
    const at = start + length - cell.trimStart().length;
    start += length + 1;
    return { text: cell.trim(), at };
  });
}
