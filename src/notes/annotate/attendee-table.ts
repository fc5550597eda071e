import { attendeeIn, type Listed } from "./attendee-names.ts";
import { isPlaceholder, saysAbsent } from "./names.ts";
import { linesOf, type Piece, type Segment } from "./segments.ts";
import { withGivenNameFirst } from "./surname-first.ts";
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
export function columnsOf(header: Segment): Columns | undefined {
  const cells = cellsOf(header);
  const find = (words: RegExp): number => cells.findIndex(({ text }) => words.test(text));
  if (find(NAME) < 0) return undefined;
  return { name: find(NAME), label: find(LABEL), organization: find(ORGANIZATION), presence: find(PRESENCE) };
}

export function attendeeInRow(row: Segment, columns: Columns): Listed | undefined {
  const cells = cellsOf(row);
  const [line] = linesOf(row);
  const [name, label, organization] = [cells[columns.name], cells[columns.label], cells[columns.organization]];
  if (!line || !name || saysAbsent(line.text)) return undefined;
  if (columns.presence >= 0 && DID_NOT_COME.test(cells[columns.presence]?.text ?? "")) return undefined;
  const attendee = attendeeIn({ ...name, text: withGivenNameFirst(name.text) ?? name.text }, row, line);
  if (!attendee) return undefined;
  return {
    ...attendee,
    rule: "row of a table",
    labels: label?.text ? [...attendee.labels, label.text] : attendee.labels,
    organization: organization && isOrganization(organization.text) ? organization : undefined,
  };
}

function isOrganization(text: string): boolean {
  return text.length <= 80 && /\p{L}/u.test(text) && !isPlaceholder(text) && !NO_ORGANIZATION.test(text);
}

function cellsOf({ block: { text, row } }: Segment): Piece[] {
  return [-1, ...(row?.bars ?? [])].map((bar, index) => {
    const cell = text.slice(bar + 1, row?.bars[index]);
    return { text: cell.trim(), at: bar + 1 + cell.length - cell.trimStart().length };
  });
}
