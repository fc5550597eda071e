import type { Speaker } from "../paragraph.ts";
import type { Attendee } from "./attendee-names.ts";
import { isName, mayBeName, nameIn, personKey } from "./names.ts";

/** Tells whom a label stands for in one note. */
export class Roster {
  /** By name, or by a label that the list gives. Null where that fits several attendees. */
  readonly #stated = new Map<string, Speaker | null>();
  /** Likewise, by first name or initials. */
  readonly #derived = new Map<string, Speaker | null>();
  readonly #others = new Map<string, Speaker>();
  readonly #byLabel = new Map<string, Speaker | undefined>();
  #unread: readonly Attendee[];

  constructor(attendees: readonly Attendee[]) {
    this.#unread = attendees;
  }

  /** Undefined for a label that cannot be anyone's. */
  find(label: string): Speaker | undefined {
    if (!this.#byLabel.has(label)) this.#byLabel.set(label, this.#lookUp(nameIn({ text: label, at: 0 }).text));
    return this.#byLabel.get(label);
  }

  /** For a label that is known to be a person's: the attendee whom it fits, or else a person of that name. */
  personCalled(name: string): Speaker {
    const known = this.find(name);
    return known?.isPerson ? known : { name, isPerson: true };
  }

  /** Whether several attendees have this first name, so that it is a person's, though nobody can say whose. */
  sharesFirstName(name: string): boolean {
    this.#readAttendees();
    return this.#derived.get(personKey(name)) === null;
  }

  #lookUp(name: string): Speaker | undefined {
    this.#readAttendees();
    const key = personKey(name);
    const stated = this.#stated.get(key) ?? this.#stated.get(key.replaceAll("_", " "));
    // Initials count in capitals only: "Al" and "al" are not Ann Lee.
    const listed = stated ?? (/^\p{Lu}+$/u.test(name) ? this.#derived.get(name) : undefined);
    if (listed || !(isName(name) || mayBeName(name))) return listed ?? undefined;
    const known = this.#derived.get(key) ?? this.#others.get(key);
    if (known) return known;
    const speaker = { name, isPerson: false };
    this.#others.set(key, speaker);
    return speaker;
  }

  /** Put off until the first label, since most notes have none. */
  #readAttendees(): void {
    const people = new Map<string, Speaker>();
    for (const { name, labels } of this.#unread) {
      const plain = name.slice(name.lastIndexOf("/") + 1);
      const speaker = people.get(personKey(plain)) ?? { name, isPerson: true };
      people.set(personKey(plain), speaker);
      for (const label of labels) claim(this.#stated, personKey(label), speaker);
      for (const short of shortFormsOf(plain)) claim(this.#derived, short, speaker);
    }
    for (const [key, speaker] of people) this.#stated.set(key, speaker);
    this.#unread = [];
  }
}

function claim(speakers: Map<string, Speaker | null>, key: string, speaker: Speaker): void {
  speakers.set(key, speakers.has(key) && speakers.get(key) !== speaker ? null : speaker);
}

/** "ann", "AML" and "AL" for Ann Marie Lee; "서윤" for 한서윤. */
function shortFormsOf(name: string): string[] {
  if (/^\p{sc=Hangul}{3}$/u.test(name)) return [name.slice(1)];
  const words = name.split(" ");
  if (words.length < 2) return [];
  const initials = name.split(/[ -]/).map((word) => personKey(word).charAt(0).toUpperCase());
  return [personKey(words[0] ?? ""), initials.join(""), `${initials[0]}${initials.at(-1)}`];
}
