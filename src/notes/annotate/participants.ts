// The attendees that a property lists.

import type { Mark, Property, Text } from "../document.ts";
import type { Paragraph, Reference } from "../paragraph.ts";
import { isReference, proseOf, TextBuilder } from "../text.ts";
import { type Attendee, labelsIn } from "./attendee-names.ts";
import { undecorated } from "./decorations.ts";
import { isPlaceholder, isSentence, nameIn, saysAbsent, splitNames } from "./names.ts";
import { oneOf } from "./words.ts";

/** The property as a text in which each name refers to a person, whether or not it is a link. */
export interface Participants extends Pick<Paragraph, "text" | "prose" | "references"> {
  readonly attendees: readonly Attendee[];
}

/** What a property says of one attendee, with the marks that start in it. Their offsets are the whole value's. */
interface Item {
  text: string;
  at: number;
  marks: readonly Mark[];
}

const ATTENDEES = oneOf("attendees");

export function findParticipants(properties: readonly Property[], wholeNotes: boolean): Map<Property, Participants> {
  const lists = properties.filter(({ key, isOfItem }) => !isOfItem && ATTENDEES.test(key.replaceAll("_", " ")));
  return new Map(lists.map((property) => [property, participantsOf(property, wholeNotes)]));
}

function participantsOf({ name, values, isList }: Property, wholeNotes: boolean): Participants {
  const builder = new TextBuilder();
  const attendees: Attendee[] = [];
  const references: Reference[] = [];
  builder.write(`${name}: `, { kind: "code" });
  const items = isList ? values.map(({ text, marks }) => ({ text, at: 0, marks })) : values.flatMap(itemsOf);
  for (const [index, item] of items.entries()) {
    const text = withoutAddress(item);
    const links = item.marks.filter(isReference).map(({ target }) => target);
    if (index > 0) builder.write(", ");
    for (const target of links.length > 0 ? links : personIn(wholeNotes ? undecorated({ text, at: 0 }).text : text)) {
      references.push({
        target,
        form: "participant",
        at: builder.length,
        definedAs: undefined,
        labels: labelsIn(text),
      });
      const labels = links.length === 1 ? [text, ...labelsIn(text)] : labelsIn(text);
      attendees.push({ rule: "property", name: target, labels });
    }
    builder.write(text, { kind: "code" });
  }
  const built = builder.build();
  return { text: built.text, prose: proseOf(built), references, attendees };
}

/** The parts of "Ann, Bo and Cy". A comma in a link's text divides nothing. */
function itemsOf(value: Text): Item[] {
  const left = value.marks.toSorted((a, b) => b.start - a.start);
  return splitNames({ text: proseOf(value), at: 0 }).map(({ text: { length }, at }) => {
    const marks = left.splice(
      left.findLastIndex(({ start }) => start >= at + length && at + length < value.text.length) + 1,
    );
    return { text: value.text.slice(at, at + length), at, marks: marks.reverse() };
  });
}

/** "Ann Lee" from "Ann Lee <ann@example.com>", whether or not the reader took the address for a link. */
function withoutAddress({ text, at, marks }: Item): string {
  const last = marks.at(-1);
  const isAddress = last?.kind === "link" && last.isAddress && last.end - at >= text.trimEnd().length;
  const name = isAddress && text.slice(0, Math.max(0, last.start - at)).trim();
  return name || text.trim().replace(/(?<=\S) ?<[^<>]*>$/, "");
}

/** A property is written on purpose, so whatever it lists is a person unless it plainly is not. */
function personIn(text: string): string[] {
  const name = nameIn({ text, at: 0 }).text;
  const isNobody = !/\p{L}/u.test(name) || isPlaceholder(name) || isSentence(name) || /^(?:mailto|tel):/i.test(name);
  return isNobody || saysAbsent(text) ? [] : [name];
}
