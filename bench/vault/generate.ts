// Writes a vault that is the same on every run: topics, people and meetings, in English, Korean and Japanese.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const WORDS =
  `the the the the a of to and in for with that we it is was will not on by from after before plan route price depot
  driver sensor order review launch budget customer contract delay report change region queue alert invoice trial
  weekly early late open shared second agreed asked moved measured shipped needs keeps shows every should`.split(/\s+/);
const SYLLABLES = {
  latin: "ba ren to mi sul ka vor en li dor an pe qui mar os tel ny fa gru wen".split(" "),
  korean: [..."가나도래미보서유준하민윤새벽누리한결"],
  japanese: [..."森川雨宮雪灯柚木岳志千景物流配達住所"],
};
const CJK_SENTENCES = ["NAME의 일정은 다음 회의에서 다시 정하기로 했다.", "来週までにNAMEの結果をまとめて共有する。"];
const PEOPLE_SHARE = 0.1;
const MEETINGS_SHARE = 0.25;
const NOTES_PER_FOLDER = 100;

export class VaultWriter {
  readonly #people: string[];
  readonly #topics: string[];
  readonly #meetings: number;
  #seed = 1;

  constructor(notes: number) {
    this.#meetings = Math.round(notes * MEETINGS_SHARE);
    const names = new Set<string>();
    while (names.size < notes - this.#meetings) names.add(this.#name());
    this.#topics = [...names];
    this.#people = this.#topics.splice(0, Math.round(notes * PEOPLE_SHARE));
  }

  /** Writes every note under `dir`, and returns their size in bytes. */
  write(dir: string): number {
    let bytes = 0;
    const save = (folder: string, index: number, name: string, text: string): void => {
      const location = join(dir, folder, `part ${Math.floor(index / NOTES_PER_FOLDER)}`, `${name}.md`);
      mkdirSync(dirname(location), { recursive: true });
      writeFileSync(location, text);
      bytes += Buffer.byteLength(text);
    };
    for (const [index, name] of this.#people.entries()) save("people", index, name, this.#person(name));
    for (const [index, name] of this.#topics.entries()) save("topics", index, name, this.#topic(name));
    for (let index = 0; index < this.#meetings; index++) {
      save("meetings", index, `${this.#date()} Meeting ${index}`, this.#meeting());
    }
    return bytes;
  }

  /** A meeting that goes on for at least `bytes`. */
  longMeeting(bytes: number): string {
    const parts = [this.#meeting()];
    for (let size = 0; size < bytes; size += Buffer.byteLength(parts.at(-1) ?? "")) parts.push(`\n${this.#minutes()}`);
    return parts.join("");
  }

  #person(name: string): string {
    return `---
aliases: [${this.#name()}]
works_on: "${this.#link()}"
reports_to: "[[${this.#pick(this.#people)}]]"
---
# ${name}

${this.#section(() => this.#link())}`;
  }

  #topic(name: string): string {
    const row = (): string => `| ${this.#link()} | ${this.#words(4)} | ${this.#below(1000)} |\n`;
    const table = this.#below(4) === 0 ? `| Topic | State | Count |\n| - | - | - |\n${repeat(4, row)}\n` : "";
    const code = this.#below(4) === 0 ? `\`\`\`\n${repeat(5, () => `${this.#words(6)}\n`)}\`\`\`\n\n` : "";
    return `---
date: ${this.#date()}
aliases:
  - ${this.#name()}
tags: [${this.#pick(WORDS)}, ${this.#pick(WORDS)}]
related:
  - "${this.#link()}"
---
# ${name}

${table}${code}${repeat(1 + this.#below(3), () => this.#section(() => this.#link()))}`;
  }

  #meeting(): string {
    const participants = repeat(2 + this.#below(5), () => `  - ${this.#pick(this.#people)}\n`);
    return `---\ntype: meeting\nparticipants:\n${participants}---\n${repeat(2 + this.#below(3), () => this.#minutes())}`;
  }

  #minutes(): string {
    return this.#section(() => this.#pick(this.#below(2) ? this.#people : this.#topics));
  }

  /** A heading, two paragraphs and a list, in which some sentences hold a `subject`. */
  #section(subject: () => string): string {
    const paragraph = (): string => `${repeat(2 + this.#below(3), () => `${this.#sentence(subject)} `).trim()}\n\n`;
    const list = repeat(2 + this.#below(4), () => `- ${this.#sentence(subject)}\n`);
    return `## ${this.#words(3)}\n\n${paragraph()}${list}\n${paragraph()}`;
  }

  #sentence(subject: () => string): string {
    const [start, end] = [this.#words(3 + this.#below(6)), this.#words(3 + this.#below(6))];
    const form = this.#below(20);
    if (form < 5) return `${start} ${subject()} ${end}.`;
    if (form < 6) return this.#pick(CJK_SENTENCES).replace("NAME", subject());
    if (form < 8) return `${start} **${this.#words(2)}** ${end}.`;
    if (form < 9) return `${start} \`${this.#words(1)}\` ${end}.`;
    if (form < 10) return `${start} [${this.#words(2)}](https://example.com/${this.#below(1000)}) ${end}.`;
    return `${start} ${end}.`;
  }

  /** Mostly to the first topics, which makes them hubs, and now and then to a page that nobody has written. */
  #link(): string {
    if (this.#below(30) === 0) return `[[${this.#name()}]]`;
    return `[[${this.#topics[this.#below(1 + this.#below(this.#topics.length))]}]]`;
  }

  #name(): string {
    const script = this.#below(10);
    if (script < 2) return repeat(5, () => this.#pick(script ? SYLLABLES.korean : SYLLABLES.japanese));
    const word = (): string => repeat(2 + this.#below(2), () => this.#pick(SYLLABLES.latin));
    return `${word()} ${word()}`.replace(/\b./g, (initial) => initial.toUpperCase());
  }

  #date(): string {
    return new Date(Date.UTC(2022, 0, 1 + this.#below(1400))).toISOString().slice(0, 10);
  }

  #words(count: number): string {
    return repeat(count, () => ` ${this.#pick(WORDS)}`).trim();
  }

  #pick(items: string[]): string {
    return items[this.#below(items.length)] ?? "";
  }

  /** Park and Miller's generator, since `Math.random` takes no seed. */
  #below(bound: number): number {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647;
    return this.#seed % bound;
  }
}

function repeat(count: number, part: () => string): string {
  return Array.from({ length: count }, part).join("");
}
