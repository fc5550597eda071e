// Writes folders with a word of its own in every place that can hold text.
import { fixture, wordFile, wordParagraph } from "../files/served.ts";
import { seeded } from "../support/wiki.ts";

/** Every hidden word starts so, and no other does. */
export const HIDDEN_PREFIX = "zq";
/** Shaped like a hidden word, and never planted. */
export const NOWHERE = "zqzzzwok";

const LETTERS = "bcdfghjklmnprtv";
const BLOCK_ID = "64f1a2b3-0000-4000-8000-00000000";
const capital = (word: string) => word[0].toUpperCase() + word.slice(1);

/** In each, `h` gives a new word that must stay hidden, and `s` a new one in a paragraph that names a page. */
const BLOCKS = {
  sentence: (h) => `The password is ${h()}.`,
  "line with no full stop": (h) => `just ${h()}`,
  emphasis: (h) => `**${h()}** and *${h()}* and ==${h()}== and ~~${h()}~~.`,
  heading: (h) => `## About ${h()}`,
  // Three dashes would close the front matter that one opening leaves open.
  "underlined heading": (h) => `About ${h()}\n--`,
  "heading above a mention": (h, s) => `## ${h()}\n\n### ${h()}\n\n[[Pricing]] is ${s()}.`,
  "dated heading above a mention": (h, s) => `## 2026-02-03 ${h()}\n\n[[Launch]] is ${s()}.`,
  "text under a heading that names a page": (h, s) => `## [[Pricing]] ${s()}\n\nIt is ${h()}.\n\n## Other`,
  "list item": (h) => `- One is ${h()}.\n- Two is ${h()}.`,
  "numbered item": (h) => `1. First ${h()}.`,
  "item above a mention": (h, s) => `- Outer ${h()}\n  - [[Pricing]] ${s()}`,
  "item under a mention": (h, s) => `- [[Launch]] ${s()}\n  - Inner ${h()}.`,
  task: (h) => `- [ ] Do ${h()}\n- [x] Did ${h()}`,
  "task's owner": (h) => `Action: ${capital(h())} to call ${h()}.`,
  decision: (h) => `Decision: we take ${h()}.`,
  "section of decisions": (h) => `## Decisions\n\n- We drop ${h()}.\n\n## Other`,
  quote: (h) => `> They said ${h()}.`,
  callout: (h) => `> [!note] ${h()}\n> Mind ${h()}.`,
  table: (h, s) => `| ${h()} | Cost |\n| --- | --- |\n| ${h()} | 1 |\n| [[Pricing]] | ${s()} |`,
  "fenced code": (h) => `\`\`\`${h()}\n[[Pricing]] ${h()}\n\`\`\``,
  "indented code": (h) => `Code follows\n\n    [[Pricing]] ${h()}`,
  "inline code": (h) => `Run \`[[Pricing]] ${h()}\` now.`,
  "HTML comment": (h) => `<!-- [[Pricing]] ${h()} -->`,
  "Obsidian comment": (h) => `%% [[Pricing]] ${h()} %%`,
  "comment of several paragraphs": (h) => `%%\n${h()}\n\n[[Pricing]] ${h()}.\n%%`,
  "comment in a mention": (h, s) => `[[Pricing]] ${s()} <!-- ${h()} --> %% ${h()} %%.`,
  HTML: (h) => `<div title="${h()}">${h()}</div>`,
  maths: (h) => `$$\n${h()} = 1\n$$`,
  link: (h) => `See [${h()}](https://${h()}.example/${h()} "${h()}").`,
  "bare address": (h) => `See https://example.com/${h()} and <mailto:${h()}@example.com>.`,
  "link definition": (h, s) => `[[Launch]] ${s()} has [a plan][plan].\n\n[plan]: https://example.com/${h()}`,
  attachment: (h) => `![${h()}](${h()}.png) and ![[${h()}.pdf]]`,
  footnote: (h, s) => `[[Pricing]] ${s()}[^1].\n\n[^1]: Because of ${h()}.`,
  tag: (h) => `Filed under #${h()} and #area/${h()}.`,
  "inline field": (h) => `It has [${h()}:: ${h()}] too.`,
  "property line": (h) => `${h()}:: ${h()}`,
  "speaker's label": (h) => `${capital(h())}: I say ${h()}.`,
  "speaker of three turns": (h) => {
    const name = `${capital(h())} ${capital(h())}`;
    return [1, 2, 3].map((turn) => `${name}: Turn ${turn} is ${h()}.`).join("\n\n");
  },
  "label alone above a mention": (h, s) => `**${capital(h())}:**\n\n[[Pricing]] is ${s()}.\n\n## Other`,
  "ordinary label in a dialogue": (h, s) =>
    `Idea: ${h()}.\nKim: [[Pricing]] is ${s()}.\nDemo: ${h()}.\nKim: [[Launch]] is ${s()}.\nAgreed: ${h()}.`,
  "decision by its wording": (h) => `We agreed to ${h()}.\n\n**Conclusion**\n\nIt is ${h()}.`,
  "owner above a task that names a page": (h, s) => `- ${capital(h())} Lee\n  - [ ] [[Pricing]] ${s()}`,
  "column of owners": (h) => `| Task | Owner |\n| --- | --- |\n| ${h()} | ${capital(h())} Lee |`,
  absentee: (h) => `Absent: ${capital(h())} ${capital(h())}`,
  "Logseq block that a mention quotes": (h, s, id) => `- Kept ${h()}.\n  id:: ${id}\n- [[Pricing]] ${s()} ((${id}))`,
  "Logseq block that a mention embeds": (h, s, id) =>
    `- Kept ${h()}.\n  id:: ${id}\n- [[Pricing]] ${s()} {{embed ((${id}))}}`,
  "Logseq task": (h) => `- TODO ${h()}\n  :LOGBOOK:\n  CLOCK: ${h()}\n  :END:`,
  "Logseq quote": (h) => `- #+BEGIN_QUOTE\n  ${h()}\n  #+END_QUOTE`,
  "Obsidian block that a mention embeds": (h, s) => `Kept ${h()}. ^kept\n\n[[Launch]] ${s()} ![[#^kept]]`,
};

/** What a file may open with. An event's opening may also be one of `EVENT_OPENINGS`. */
const OPENINGS = {
  "first sentence": (h) => `It opens with ${h()}.`,
  "first list item": (h) => `- It opens with ${h()}.`,
  "first heading": (h) => `# ${capital(h())}`,
  summary: (h) => `---\nsummary: In short ${h()}.\n---`,
  properties: (h) =>
    `---\n${h()}: ${h()}\ntags: [${h()}]\ntype: ${h()}\ncategories:\n  - ${h()}\nmore:\n  ${h()}: ${h()}\n# ${h()}\n---`,
  "property beside one that names a page": (h) => `---\nowner: "[[Pricing]]"\nclient: ${h()}\n---`,
  "two blocks of front matter": (h) => `---\nfirst: ${h()}\n---\n---\nsummary: ${h()}.\n---`,
  "broken front matter": (h) => `---\ngood: ${h()}\nbad: [${h()}\n: : ${h()}\n---`,
  "unclosed front matter": (h) => `---\nsummary: ${h()}.`,
  "date that is none": (h) => `---\ndate: ${h()}\nupdated: ${h()}\n---`,
  "Logseq properties": (h) => `summary:: ${h()}.\ntags:: ${h()}`,
  "Notion properties": (h) => `# Notes\n\nStatus: ${h()}\nOwner: ${h()}`,
};

/** A page's title is its name, which is shown. An event's is not. */
const EVENT_OPENINGS = {
  title: (h) => `---\ntitle: ${capital(h())}\n---`,
  "Logseq title": (h) => `title:: ${capital(h())}`,
  "Tiro export": (h) => `---\ntiro_guid: ${h()}\ntiro_url: https://tiro.example/${h()}\n---\n# ${h()}`,
  "Granola export": (h) => `---\ngranola_id: ${h()}\ntitle: ${h()}\n---`,
};

/** Files that name no page unless a rule infers a topic, a person, an alias or a meeting from them. */
function inferable(h) {
  const [topic, speaker, chair] = [h(), h(), h()].map(capital);
  const meeting = (n) => `meetings/2026-05-0${n} Weekly.md`;
  const talk = () => `## ${topic}\n\n${speaker}: I like ${topic} and ${h()}.\n\nRFC 9110 has ${h()}.\n\nPricing Kiln.`;
  return {
    ...Object.fromEntries([1, 2, 3].map((n) => [meeting(n), talk()])),
    [meeting(4)]: `Present: Una Vance (UV) @uvance, Rex B. Todd\n\n## Talk\n\nChair ${chair} Holt is ${h()}.`,
    [meeting(5)]: `Una is ${h()}.\n\nUV: ${h()}.\n\nuvance is ${h()}.\n\nUna to write ${h()}`,
    [meeting(6)]: "Present: Quillo, Una Vance",
    [meeting(7)]: `[ACTION: Bo] call ${h()}\nQuillo: it is ${h()}.`,
    "Diary.md": `## 2026-05-06\n\nWe discussed Pricing and ${h()}.\n\n## 2026-05-07\n\nUna Vance is ${h()}. We met.`,
    "2026-05-08 14.00.00 Call/Chat.md": `Pricing is ${h()}.`,
    "decisions/Vans.md": `Keep ${h()}.`,
  };
}

/** Files of which nothing may show, not even that they exist. */
const HIDDEN_FILES = {
  "meeting that names no page": (h) => [`meetings/2026-04-01 ${h()}.md`, `# ${h()}\n\nOnly ${h()}. #${h()}`],
  "folder of such meetings": (h) => [`${h()}/${h()}/2026-04-02.md`, `Only ${h()}.`],
  "such a folder in a listed one": (h) => [`meetings/${h()}/2026-04-03.md`, `Only ${h()}.`],
  "WebVTT transcript": (h) => [
    `${h()}/2026-04-04 ${h()}.vtt`,
    `WEBVTT ${h()}\n\nNOTE ${h()}\n\n00:00.000 --> 00:01.000\n<v ${capital(h())} Lee>Pricing is ${h()}.\n`,
  ],
  "SubRip transcript": (h) => [`meetings/${h()}.srt`, `1\n00:00:00,000 --> 00:00:01,000\nPricing is ${h()}.\n`],
  "text transcript": (h) => [`${h()}/${h()}.txt`, `${capital(h())} Lee 0:01\nPricing is ${h()}.\n\nBo 0:02\nYes.`],
  "HTML minutes": (h) => [
    `meetings/${h()}.html`,
    `<p>Present: ${capital(h())} Lee<p><a href="../Pricing.md">Pricing</a> ${h()}.`,
  ],
  "Word minutes": (h) => [`meetings/${h()}.docx`, wordFile(wordParagraph(`Pricing is ${h()}.`))],
  "PDF minutes": (h) => [`${h()}/${h()}.pdf`, fixture("minutes.pdf")],
  "broken PDF": (h) => [`${h()}/${h()}.pdf`, h()],
  "Whisper's JSON": (h) => [
    `meetings/${h()}.json`,
    JSON.stringify({ segments: [{ start: 0, text: `Pricing is ${h()}.` }] }),
  ],
  "Markdown transcript": (h) => [
    `meetings/${h()}.md`,
    [1, 2, 3].map((n) => `${["Bo", "Cy"][n % 2]} Lee 0:0${n}\n\n${h()}.`).join("\n\n"),
  ],
  "file that cannot be read": (h) => [`${h()}/${h()}.md`, Buffer.from([0xff, ...Buffer.from(h())])],
  "file of another kind": (h) => [`${h()}/${h()}.png`, h()],
  "dot folder": (h) => [`.${h()}/${h()}.md`, `[[Pricing]] ${h()}.`],
  template: (h) => [`templates/${h()}.md`, `[[Pricing]] ${h()}.`],
};

export class Planter {
  /** Each word that must stay hidden, with its place. */
  readonly hidden = new Map<string, string>();
  /** The words in paragraphs that name a page. */
  readonly shown: string[] = [];
  readonly #random: (below: number) => number;
  #serial = 0;

  constructor(seed: number) {
    this.#random = seeded(seed);
  }

  /** Pages and meetings. Each opening is in a page and in a meeting, and so is each block, in a random one. */
  notes() {
    const pages = Object.entries(OPENINGS).map((opening, n) => this.#open(`topics/Topic ${n}.md`, opening));
    const events = Object.entries({ ...OPENINGS, ...EVENT_OPENINGS }).map((opening, n) =>
      this.#open(`meetings/2026-03-${10 + n}-sync.md`, opening),
    );
    for (const hosts of [pages, events]) {
      for (const [place, write] of this.#shuffled(Object.entries(BLOCKS))) {
        const { path, blocks } = hosts[this.#random(hosts.length)];
        const id = BLOCK_ID + String(this.#serial++).padStart(4, "0");
        blocks.push(write(this.#hider(`${place} in ${path}`), () => this.#show(), id));
      }
      for (const { blocks } of hosts) blocks.push(`## End\n\nSo [[Pricing]] and [[Launch]] are ${this.#show()}.`);
    }
    // These name no page, so they are pages with no note.
    const bare = Object.entries(OPENINGS)
      .filter(([place]) => !place.includes("names a page"))
      .map((opening, n) => this.#open(`${this.#hider("folder of a page with no note")()}/Bare ${n}.md`, opening));
    return {
      "Pricing.md": "It leads to [[Launch]].",
      "Launch.md": "",
      ...inferable(this.#hider("what only an inference would show")),
      ...Object.fromEntries([...pages, ...events, ...bare].map(({ path, blocks }) => [path, blocks.join("\n\n")])),
    };
  }

  hiddenFiles() {
    return Object.fromEntries(Object.entries(HIDDEN_FILES).map(([place, write]) => write(this.#hider(place))));
  }

  /** The places of the hidden words in `value`, also where base64 wraps one, as it may in a cursor or an id. */
  leaksIn(value: unknown) {
    const json = JSON.stringify(value);
    const decoded = [...new Set(json.match(/[\w-]{16,}/g))].flatMap((run) =>
      [0, 1, 2, 3].map((from) => Buffer.from(run.slice(from), "base64url").toString("latin1")),
    );
    const words = new Set(`${json} ${decoded.join(" ")}`.toLowerCase().match(/zq[a-z]{3}wok/g));
    return [...new Set([...words].flatMap((word) => this.hidden.get(word) ?? []))];
  }

  #open(path: string, [place, write]) {
    return { path, blocks: [write(this.#hider(`${place} of ${path}`))] };
  }

  #hider(place: string) {
    return () => {
      const word = this.#word(HIDDEN_PREFIX);
      this.hidden.set(word, place);
      return word;
    };
  }

  #show() {
    this.shown.push(this.#word("xy"));
    return this.shown.at(-1);
  }

  /** All have one length and an ending that no stemmer cuts, so a search for one finds no other. */
  #word(prefix: string) {
    const digits = (this.#serial++).toString(LETTERS.length).padStart(3, "0");
    return `${prefix}${Array.from(digits, (digit) => LETTERS[Number.parseInt(digit, LETTERS.length)]).join("")}wok`;
  }

  #shuffled<Item>(items: Item[]) {
    return items
      .map((item) => ({ item, rank: this.#random(1000) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}
