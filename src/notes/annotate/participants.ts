// The attendees that a property lists.

import { readInline } from "../formats/inline.ts";
import { type Passage, PassageBuilder } from "../formats/passage.ts";
import type { Property } from "../properties.ts";
import { type Attendee, labelsIn } from "./attendee-names.ts";
import { isPlaceholder, isSentence, nameIn, saysAbsent, splitNames } from "./names.ts";
import { oneOf } from "./words.ts";

const ATTENDEES = oneOf("attendees");

export function listsAttendees({ key, form }: Property): boolean {
  return form !== "item" && ATTENDEES.test(key.replaceAll("_", " "));
}

/** The property as a passage in which each name refers to a person, whether or not it is a link. */
export function participantsOf({ name, values, form }: Property): Passage & { attendees: Attendee[] } {
  const passage = new PassageBuilder();
  const attendees: Attendee[] = [];
  passage.write(`${name}: `, true);
  const items =
    form === "list" ? values : values.flatMap((text) => splitNames({ text, at: 0 }).map(({ text }) => text.trim()));
  for (const [index, item] of items.entries()) {
    const { text, references } = readInline(item.replace(/(?<=\S) ?<[^<>]*>$/, ""));
    if (index > 0) passage.write(", ");
    for (const target of references.length > 0 ? references.map(({ target }) => target) : personIn(text)) {
      passage.refer(target, "participant");
      attendees.push({ name: target, labels: references.length === 1 ? [text, ...labelsIn(text)] : labelsIn(text) });
    }
    passage.write(text, true);
  }
  return { ...passage.build(), attendees };
}

/** A property is written on purpose, so whatever it lists is a person unless it plainly is not. */
function personIn(text: string): string[] {
  const name = nameIn({ text, at: 0 }).text;
  const isNobody = !/\p{L}/u.test(name) || isPlaceholder(name) || isSentence(name) || /^(?:mailto|tel):/i.test(name);
  return isNobody || saysAbsent(text) ? [] : [name];
}
