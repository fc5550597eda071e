// Cuts a Document into paragraphs where the annotators found spans. Nothing else cuts its text.

import { append } from "../primitives/lists.ts";
import type { Annotations } from "./annotate/annotate.ts";
import type { Listed } from "./annotate/attendee-names.ts";
import type { Outcome } from "./annotate/outcomes.ts";
import { KEYS, textOf } from "./annotate/properties.ts";
import { lineNumberOf, type Segment } from "./annotate/segments.ts";
import type { Block, Document, Property } from "./document.ts";
import { layoutsOf } from "./layout.ts";
import type { Paragraph, Reference } from "./paragraph.ts";
import { NONE, proseOf, referencesIn, TextBuilder } from "./text.ts";

type LinkedText = Pick<Paragraph, "text" | "prose" | "references">;

// These properties only classify a note, so a name in them is no mention.
const FILING = /^(?:type|categories|tags?|status|id|date|created|updated|cssclass(?:es)?|tiro_.*|granola_.*)$/;

/** All passages of a note: its properties, and then its text. */
export function paragraphsOf(document: Document, found: Annotations): Paragraph[] {
  const { segments, isMinutes, speakers, outcomes, sectionDates } = found;
  const layouts = layoutsOf(document, segments);
  const paragraphs = document.properties
    .filter(({ values }) => values.length > 0)
    .map((own) => paragraphOf(own, found));
  const people = new Map<Block, Listed[]>();
  for (const listed of isMinutes ? found.listed : [])
    if (!listed.isAbsent) append(people, listed.segment.block, listed);
  const parents = new Set(segments.map(({ parent }) => parent));
  /** The index of each parent's first paragraph. */
  const indexes = new Map<Block | undefined, number>();
  let prose = "";
  /** The references of the current block that no paragraph has taken yet. */
  let left: Reference[] = [];

  for (const [index, segment] of segments.entries()) {
    const { block, at, text, property } = segment;
    if (at === 0) {
      if (parents.has(block)) indexes.set(block, paragraphs.length);
      prose = isMinutes ? proseOf(block) : "";
      left = referencesIn(block).concat(people.get(block)?.flatMap(referencesTo) ?? []);
      if (text !== block.text) left.sort((a, b) => b.at - a.at);
    }
    const outcome = outcomes[index] ?? statementAt(segment, found);
    paragraphs.push({
      text,
      prose: prose.slice(at, at + text.length),
      references: left.length === 0 ? NONE : text === block.text ? left : takeReferences(left, segment),
      linkType: property?.linkType,
      kind: property ? "PROPERTY" : (outcome?.kind ?? (block.level > 0 ? "HEADING" : "TEXT")),
      isTitle: segment.isTitle,
      line: lineNumberOf(segment) ?? 0,
      pdfPage: block.pdfPage,
      parent: indexes.get(segment.parent),
      listDepth: block.listDepth,
      date: sectionDates[index]?.time,
      day: sectionDates[index]?.day,
      outcome,
      isStatement: found.statement?.source === segment,
      speaker: speakers[index]?.speaker,
      labelLength: speakers[index]?.labelLength ?? 0,
      blockId: block.id,
      layout: layouts[index],
    });
  }
  return paragraphs;
}

/** Moves the segment's references out of `left`, which is sorted by falling offset. */
function takeReferences(left: Reference[], { block, at, text }: Segment): Reference[] {
  const end = at + text.length;
  const own = left.splice(end === block.text.length ? 0 : left.findLastIndex((reference) => reference.at >= end) + 1);
  return own.reverse().map((reference) => ({ ...reference, at: Math.max(0, reference.at - at) }));
}

function referencesTo({ name, at, file, labels, organization }: Listed): Reference[] {
  const person: Reference = { target: name, form: "participant", at, definedAs: file, isFromText: true, labels };
  if (!organization) return [person];
  const { text: target } = organization;
  return [person, { target, form: "organization", at: organization.at, definedAs: undefined, employee: name }];
}

function statementAt(source: Segment | Property, { statement }: Annotations): Outcome | undefined {
  if (statement?.source !== source) return undefined;
  return { rule: statement.rule, kind: "DECISION", isInferred: false, owners: NONE, start: 0 };
}

function paragraphOf(property: Property, found: Annotations): Paragraph {
  const { event, participants } = found;
  const outcome = statementAt(property, found);
  const list = event.isEvent ? participants.get(property) : undefined;
  const { text, prose, references } = list ?? linkedTextOf(property);
  return {
    text,
    prose: event.isEvent ? prose : "",
    references,
    linkType: list || KEYS.description.includes(property.key) ? undefined : property.key,
    kind: outcome?.kind ?? "PROPERTY",
    outcome,
    isStatement: outcome !== undefined,
    line: property.line ?? 0,
    parent: undefined,
    listDepth: 0,
    date: undefined,
    speaker: undefined,
    labelLength: 0,
    blockId: undefined,
  };
}

/** A property as a mention shows it: "works_at: Acme". A description stands alone. */
function linkedTextOf(property: Property): LinkedText {
  const { name, key, values } = property;
  const builder = new TextBuilder();
  if (KEYS.description.includes(key)) builder.append(textOf(property));
  else {
    builder.write(`${name}: `, { kind: "code" });
    for (const [index, value] of values.entries()) {
      if (index > 0) builder.write(", ");
      builder.append(value);
    }
  }
  const built = builder.build();
  const isName = KEYS.title.includes(key) || KEYS.aliases.includes(key);
  const prose = isName || FILING.test(key) ? "" : proseOf(built);
  return { text: built.text, prose, references: isName ? [] : referencesIn(built) };
}
