import type { Agenda } from "../annotate/agenda.ts";
import type { Note } from "../note.ts";
import type { Reference } from "../paragraph.ts";
import { blocksOf, quotedBy } from "./block-references.ts";
import { type Evidence, evidenceOfLabels } from "./label-evidence.ts";
import { labelKey } from "./label-key.ts";
import type { MeetingDate } from "./meeting-dates.ts";

/** A link, an attendee, a speaker whom the note shows to be a person, or a label or an owner who may be one. */
export interface LinkFact extends Omit<Reference, "at" | "form"> {
  form: Reference["form"] | "speaker" | "label";
  /** For someone under a dated heading, that date: one file may hold many meetings. */
  meeting?: number;
  /** For a label that opens turns. */
  evidence?: Evidence;
}

/** What other notes and the pages need to know of a note. It is stored as JSON, so that a launch need not parse again. */
export interface NoteFacts
  extends Pick<Note, "path" | "pageGuid" | "isEvent" | "isMinutes" | "name" | "heading" | "aliases" | "kind">,
    Pick<Note, "isTranscript" | "digest" | "date" | "updated"> {
  /** Whether whole notes are served. If not, no spellings are joined, since an alias shows the passages that have it. */
  isWhole: boolean;
  /** Each different link once, in the note's order. */
  references: LinkFact[];
  isDated: boolean;
  /** Where the whole note is one meeting's: that meeting's key, and the date that this note gives it. */
  meeting: (MeetingDate & { key: string }) | undefined;
  /** Of the date that it states. */
  year: number | undefined;
  /** The `labelKey` of each label that may be a speaker's or an owner's. */
  labels: number[];
  /** Of each meeting that it records, with that meeting's key. */
  agendas: (Agenda & { key: string })[];
  /** The Logseq blocks that it holds, and the ids of those that it quotes. */
  blocks: [id: string, text: string][];
  quoted: string[];
}

/**
 * The facts of all notes stay in memory, and most links are written in many notes, so equal ones share one object. It is
 * made from JSON, since a piece cut from a file's text would keep the whole of that text alive.
 */
export class SharedFacts {
  readonly #byJson = new Map<string, unknown>();

  shared<Fact>(fact: Fact): Fact {
    const json = JSON.stringify(fact);
    const shared = this.#byJson.get(json) ?? JSON.parse(json);
    this.#byJson.set(json, shared);
    return shared;
  }
}

/**
 * Without `isWhole`, a label makes no page and a block is not quoted, since either would show passages that name no
 * page. Nor does a note date another, since it may itself be hidden.
 */
export function factsOf(note: Note, isWhole: boolean, facts: SharedFacts): NoteFacts {
  const { path, pageGuid, isEvent, isMinutes, isTranscript, name, heading, aliases, kind, digest, date, updated } =
    note;
  const people = note.paragraphs.flatMap(({ speaker, outcome }) => [speaker ?? [], outcome?.owners ?? []].flat());
  const references = [...referencesIn(note, isWhole), ...(isWhole ? labelsIn(note) : [])];
  const whole = isWhole ? note.meetings.find(({ section }) => !section) : undefined;
  return {
    ...{ path, pageGuid, isEvent, isMinutes, isTranscript, name, heading, aliases, kind, digest, date, updated },
    isWhole,
    references: [...new Set(references.map((reference) => facts.shared(reference)))],
    isDated: note.statedDate !== undefined || note.meetings.some(({ section }) => section),
    meeting: whole && structuredClone({ key: whole.key, statedDate: note.statedDate, day: note.day }),
    year: note.statedDate === undefined ? undefined : new Date(note.statedDate).getUTCFullYear(),
    labels: Array.from(new Set(people.map((person) => person.name)), labelKey),
    agendas: note.meetings.flatMap(({ key, agenda }) => {
      if (!agenda) return [];
      const { entries, ...rest } = agenda;
      return { key, ...structuredClone(rest), entries: entries.map((entry) => facts.shared(entry)) };
    }),
    blocks: isWhole ? blocksOf(note) : [],
    quoted: isWhole ? quotedBy(note) : [],
  };
}

function* referencesIn({ paragraphs }: Note, isWhole: boolean): Generator<LinkFact> {
  for (const paragraph of paragraphs) {
    for (const { target, form, definedAs, isFromText, employee, labels, linkType } of paragraph.references) {
      yield {
        ...{ target, form, definedAs, isFromText, employee },
        labels: isWhole && labels?.length ? labels : undefined,
        linkType: linkType ?? paragraph.linkType,
        meeting: form === "participant" ? paragraph.date : undefined,
      };
    }
  }
}

/** The speakers and the owners that the note's lists leave out. */
function labelsIn(note: Note): LinkFact[] {
  const listed = note.paragraphs.flatMap(({ references }) => references.filter(({ form }) => form === "participant"));
  const [attendees, evidence] = [new Set(listed.map(({ target }) => target)), evidenceOfLabels(note)];
  const facts = new Map<string, LinkFact>();
  const common = { definedAs: undefined, isFromText: true };
  for (const { speaker, outcome, date: meeting } of note.paragraphs) {
    for (const { name: target } of outcome?.owners ?? []) facts.set(target, { ...common, target, form: "label" });
    if (!speaker || (attendees.has(speaker.name) && meeting === undefined)) continue;
    const { name: target, isPerson } = speaker;
    const how = isPerson
      ? ({ form: "speaker" } as const)
      : ({ form: "label", evidence: evidence.get(target) ?? "none" } as const);
    facts.set(`${meeting} ${target}`, { ...common, ...how, target, meeting });
  }
  return [...facts.values()];
}

/** Whether two states of a note give the same pages and links, leaving aside its topics. Most edits do. */
export function linksAlike(a: NoteFacts | undefined, b: NoteFacts | undefined): boolean {
  const aside = { digest: undefined, date: undefined, updated: undefined, isDated: undefined, agendas: undefined };
  // As JSON, facts that were stored equal those that were just parsed.
  const linking = (facts: NoteFacts | undefined): string | undefined => facts && JSON.stringify({ ...facts, ...aside });
  return linking(a) === linking(b);
}
