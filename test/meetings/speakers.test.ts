import { describe, expect, test } from "vitest";
import { read } from "./read.ts";

const ATTENDEES = "Attendees: Ann Lee (ALE), Bo Park @bop, Bo Quist, Inês Marie Costa, 한서윤\n\n";

/** The person who speaks each passage of text. */
function speakersOf(text, path?) {
  return read(text, path)
    .paragraphs.filter(({ kind }) => kind !== "PROPERTY")
    .map(({ speaker }) => (speaker?.isPerson ? speaker.name : null));
}

describe("a label", () => {
  test.each([
    ["Ann Lee:", "Ann Lee"],
    ["ALE:", "Ann Lee"],
    ["AL:", "Ann Lee"],
    ["**Ann:**", "Ann Lee"],
    ["**Ann Lee**:", "Ann Lee"],
    ["- ann lee:", "Ann Lee"],
    ["[00:12:03] Ann Lee:", "Ann Lee"],
    ["Ann Lee (Acme) [12:03]:", "Ann Lee"],
    ["[[Ann Lee|The chair]]:", "Ann Lee"],
    ["@bop:", "Bo Park"],
    ["Ines:", "Inês Marie Costa"],
    ["IMC:", "Inês Marie Costa"],
    ["IC:", "Inês Marie Costa"],
    ["서윤 님:", "한서윤"],
    ["- Ann -", "Ann Lee"],
    ["Ann Lee –", "Ann Lee"],
    ["@bop —", "Bo Park"],
    ["서윤 -", "한서윤"],
    ["Bo -", null],
    ["IC -", null],
    ["Ann-", null],
    ["Ann,", null],
    ["Thanks to Ann -", null],
    ["Bo:", null],
    ["Al:", null],
    ["Lee:", null],
    ["Cy Diaz:", null],
    ["Note:", null],
    ["Action Item:", null],
    ["Q:", null],
    ["Presenter:", null],
    ["Ann Lee said:", null],
    ["**Ann Lee**", null],
  ])("%s is %s", (label, name) => {
    expect(speakersOf(`${ATTENDEES}${label} Prices go up.`)).toEqual([name]);
  });

  test("with a dash makes no new person, and does not end a turn", () => {
    expect(speakersOf("Cy Diaz - One.\n\n".repeat(3))).toEqual([null, null, null]);
    expect(speakersOf(`${ATTENDEES}Ann:\n- Pricing - up.`)).toEqual(["Ann Lee", "Ann Lee"]);
  });

  test("with a dash leaves a task a task", () => {
    const { paragraphs } = read(`${ATTENDEES}## Action items\n- Ann - call Acme\n- Inês - book a room`);
    expect(paragraphs.slice(-2).map(({ kind }) => kind)).toEqual(["OPEN_TASK", "OPEN_TASK"]);
  });

  test("stays in the text, with its length", () => {
    const { text, labelLength } = read(`${ATTENDEES}[00:12] **Ann**: Yes.`).paragraphs[1];
    expect([text.slice(0, labelLength), text.slice(labelLength)]).toEqual(["[00:12] Ann:", " Yes."]);
  });

  test.each([
    ["Ann:\n\nOne.\n\n- Two.\n\nIMC: Three.\n\nFour.", ["Ann Lee", "Ann Lee", "Ann Lee", "Inês Marie Costa", null]],
    ["**Ann**\nOne.\n\nSo here is the thing: two.\n## Next\nThree.", ["Ann Lee", "Ann Lee", null, null]],
    ["**Ann** (00:12)\n\nOne.\n\nCy: Two.\n\nThree.", ["Ann Lee", "Ann Lee", null, null]],
    ["- Ann:\n  - One.\n- Two.", ["Ann Lee", "Ann Lee", null]],
    ["Ann Lee - Acme:\n\nOne.", ["Ann Lee", "Ann Lee"]],
    ["Ann\n\nOne.", [null, null]],
  ])("alone on its line holds in %j", (text, speakers) => {
    expect(speakersOf(ATTENDEES + text)).toEqual(speakers);
  });

  test("on each line of a paragraph makes a passage of each", () => {
    const { paragraphs } = read(`${ATTENDEES}Ann: One\nand [[Two]].\nCy: [[Three]].\nAction: Four.`);
    expect(paragraphs.slice(1).map(({ line, text, references }) => [line, text, references[0]?.target])).toEqual([
      [3, "Ann: One and Two.", "Two"],
      [5, "Cy: Three.", "Three"],
      [6, "Action: Four.", undefined],
    ]);
  });
});

describe("in a note with no attendees, a label", () => {
  test.each([
    ["Cy Diaz", 3, true],
    ["Anouk van der Meer", 3, true],
    ["문가람", 3, true],
    ["森川", 3, true],
    ["Cy Diaz", 2, false],
    ["Cy", 3, false],
    ["CD", 3, false],
    ["Action Item", 3, false],
    ["Root Cause", 3, false],
    ["Pull Request", 3, false],
    ["Next Steps", 3, false],
    ["Expected Result", 3, false],
    ["참고", 3, false],
    ["質問", 3, false],
  ])("%s that opens %i passages is a person: %s", (label, times, isPerson) => {
    expect(speakersOf(`${label}: Yes.\n\n`.repeat(times))).toEqual(Array(times).fill(isPerson ? label : null));
  });

  test("is a person in a page only if someone answers", () => {
    expect(speakersOf("Cy Diaz: Yes.\n\n".repeat(3), "Talk.md")).toEqual([null, null, null]);
    expect(speakersOf("Cy Diaz: Yes.\n\nDi Fox: No.\n\n".repeat(3), "Talk.md").slice(0, 2)).toEqual([
      "Cy Diaz",
      "Di Fox",
    ]);
  });
});

test("a list written surname first makes each surname a label", () => {
  const { paragraphs } = read("## Present\n- Lee, Ann\n- Park, Bo\n- Diaz, Cy\n- Fox, Di\n\nPark: Yes.");
  expect(paragraphs.at(-1).speaker).toEqual({ name: "Bo Park", isPerson: true });
});

describe("a transcript", () => {
  const cue = (text, second = 1) => `00:00:0${second}.000 --> 00:00:0${second}.500\n${text}\n\n`;
  const turnsOf = (text, path = "call.vtt") =>
    read(text, path).paragraphs.map(({ line, text, speaker }) => [line, text, speaker?.isPerson ? speaker.name : null]);

  test("makes one passage of a speaker's cues in a row", () => {
    const head = "WEBVTT\nKind: captions\n\nNOTE made by hand\nNot speech\n\nintro\n";
    const cues =
      cue("<v Ann Lee>Prices</v>") + cue("<v.loud Ann Lee>go <i>up</i>\n&amp; up.") + cue("<v Bo>No. <v Ann Lee>Yes.");
    expect(turnsOf(head + cues)).toEqual([
      [9, "Ann Lee: Prices go up & up.", "Ann Lee"],
      [16, "Bo: No.", "Bo"],
      [16, "Ann Lee: Yes.", "Ann Lee"],
    ]);
  });

  test("reads SubRip, with labels in the text", () => {
    const cues = ["Ann Lee: One.", "Ann Lee: Two.", "Bo: Three.", "Ann Lee: Four.", "Bo: Five.", "Ann Lee: Six."];
    const text = cues
      .map((words, index) => `${index + 1}\r\n00:00:01,000 --> 00:00:02,000\r\n${words}\r\n`)
      .join("\r\n");
    expect(turnsOf(text, "call.srt").slice(0, 2)).toEqual([
      [3, "Ann Lee: One. Two.", "Ann Lee"],
      [11, "Bo: Three.", "Bo"],
    ]);
  });

  test("needs only one labelled cue, but one word is no name among cues that have none", () => {
    expect(turnsOf(cue("Zed: Yes."), "call.srt")).toEqual([[2, "Zed: Yes.", "Zed"]]);
    const speakers = turnsOf(cue("One.") + cue("Remember: two.") + cue("Three."), "call.srt").map((turn) => turn[2]);
    expect(speakers).toEqual([null, null, null]);
  });

  test("with no speakers makes a passage of each sentence", () => {
    expect(turnsOf(`WEBVTT\n\n${cue("Prices go")}${cue("up.")}${cue("<v Speaker 1>Why?")}`)).toEqual([
      [4, "Prices go up.", null],
      [10, "Speaker 1: Why?", null],
    ]);
  });

  test("that is malformed is read as far as it goes, and the line is named", () => {
    const text = `WEBVTT\n\n${cue("<v Ann>One.")}00:xx --> 00:03\n<v Bo>Two.\n\nstray words\n\n${cue("<v Ann>Three.")}00:00:0`;
    expect(turnsOf(text).map(([, words]) => words)).toEqual(["Ann: One.", "Bo: Two.", "Ann: Three."]);
    expect(read(text, "call.vtt").problems).toMatchObject([{ kind: "transcript", line: 6 }]);
    expect(read(`WEBVTT\n\n${cue("A --> B")}`, "call.vtt").problems).toEqual([]);
  });
});
