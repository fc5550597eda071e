import { describe, expect, test } from "vitest";
import { read } from "../meetings/read.ts";
import { served, servedNote, wordFile, wordParagraph } from "./served.ts";

const TALK = [
  ["Noor Haddad", "The ferry is booked."],
  ["Inês", "Who brings the oars?"],
  ["Noor Haddad", "I do."],
];
const NAMES = TALK.map(([name]) => name);
const talk = (turn, between = "\n\n") => TALK.map(([name, words], n) => turn(name, n + 1, words)).join(between);
const speakersOf = (text, path = "call.txt") =>
  read(text, path).paragraphs.map(({ speaker }) => (speaker?.isPerson ? speaker.name : null));

describe("a name and a time open a turn", () => {
  test.each([
    ["txt", "NAME  0:0N\nWORDS"],
    ["txt", "[NAME] 09:15:0N\nWORDS"],
    ["txt", "NAME (00:0N): WORDS"],
    ["txt", "NAME - 9:1N AM\n\nWORDS"],
    ["txt", "00:00:0N NAME\nWORDS"],
    ["txt", "[00:0N] <NAME> WORDS"],
    ["txt", "0:0N - NAME\n  WORDS"],
    ["txt", "00:00:0N\tNAME:\tWORDS"],
    ["txt", "NAME\n00:0N\nWORDS"],
    ["txt", "0:0:N.120 --> 0:0:N.900\nNAME\nWORDS"],
    ["txt", "09:15:0N From NAME to Everyone:\n\tWORDS"],
    ["txt", "09:15:0N\t From  NAME : WORDS"],
    ["txt", "2026-04-14 09:15:0N Von NAME an Alle:\n\tWORDS"],
    ["txt", "09:15:0N 시작 NAME 수신자 모두:\n\tWORDS"],
    ["txt", "[00:00:0N]NAME: WORDS"],
    ["txt", "NAME{00:0N}:WORDS"],
    ["txt", "NAME【00:0N】WORDS"],
    ["txt", "@0:0N - NAME\nWORDS"],
    ["txt", "NAME 100:0N\nWORDS"],
    ["txt", "April 14, 2026  9:1N AM  from NAME to everyone:  WORDS"],
    ["txt", "from NAME to everyone: 9:1N AM\nWORDS"],
    ["md", "**NAME**—00:0N—WORDS"],
    ["md", "**NAME** *(09:15:0N)*: WORDS"],
    ["md", "00:0N **NAME** WORDS"],
    ["md", "- [00:0N] NAME: WORDS"],
    ["md", "### NAME (2026-04-14T09:15:0N.000Z)\n\nWORDS"],
    ["html", "<p><b>NAME</b> <time>0:0N</time></p><p>WORDS</p>"],
  ])("in .%s as %j", async (ending, form) => {
    const text = talk((name, n, words) =>
      form
        .replace("NAME", name)
        .replace("WORDS", words)
        .replace(/(?<=[\d:])N/g, n),
    );
    const { notes, warnings } = await served({ [`call.${ending}`]: text });
    const { isEvent, speakers, texts } = notes[`call.${ending}`];
    expect([isEvent, speakers, warnings]).toEqual([true, NAMES, []]);
    expect(texts).toEqual(TALK.map(([, words]) => expect.stringContaining(words)));
  });

  test("in Word, under a head that dates it and a notice that is no turn", async () => {
    const head = wordParagraph("14 April 2026, 9:15AM") + wordParagraph("", "Noor Haddad started transcription");
    const turns = talk((name, n, words) => wordParagraph("", `${name}   0:0${n}`, words), "");
    const { date, speakers } = await servedNote("call.docx", wordFile(head + turns));
    expect([date.slice(0, 10), speakers]).toEqual(["2026-04-14", [null, ...NAMES]]);
  });

  test("though each speaks once", () => {
    expect(speakersOf("Noor 0:03\nReady?\n\nPiet 0:07\nYes.")).toEqual(["Noor", "Piet"]);
  });

  test("that holds for further paragraphs, but not for a footer", async () => {
    const text = "Noor 0:03\nOne.\n\nTwo, on 3 May 2026.\n\nPiet 0:09\nYes.\n\nTranscribed by https://example.com\n";
    expect(await servedNote("call.txt", text)).toMatchObject({ speakers: ["Noor", "Noor", "Piet"], date: null });
  });

  test("that keeps its links and its line, and goes by the list of attendees", () => {
    const text = `Attendees: Noor Haddad, Inês Carvalhal\n\n${talk((name, n) => `${name} 0:0${n}\nSee [[Ferry]].`, "\n")}`;
    expect(read(text).paragraphs[2]).toMatchObject({
      ...{ line: 5, text: "Inês 0:02 See Ferry.", labelLength: 9 },
      ...{ speaker: { name: "Inês Carvalhal" }, references: [{ target: "Ferry" }] },
    });
  });

  test.each([
    ["CRLF, a byte-order mark and NFD", (text) => `\uFEFF${text.normalize("NFD").replaceAll("\n", "\r\n")}`],
    ["tabs and no-break spaces", (text) => text.replaceAll("  ", "\t").replaceAll("\n", "\u00a0\n")],
    ["no blank lines", (text) => text.replaceAll("\n\n", "\n")],
    ["a blank line after each", (text) => text.replaceAll("\n", "\n\n")],
    ["capitals", (text) => text.toUpperCase()],
    ["lower case", (text) => text.toLowerCase()],
  ])("whatever it was saved with: %s", async (_, save) => {
    const text = talk((name, n, words) => `${name}  0:0${n}\n${words}`);
    const gist = ({ texts, speakers }) => JSON.stringify([texts, speakers]).toLowerCase();
    expect(gist(await servedNote("call.TXT", save(text)))).toBe(gist(await servedNote("call.txt", text)));
  });
});

test.each([
  ["an agenda", "10:00 Budget Review\nWe go over it.\n\n10:30 Hiring Plan\nTwo posts."],
  ["an agenda with lengths", "Budget (0:15)\nWe go over it.\n\nHiring (0:10)\nTwo posts."],
  ["an agenda with presenters", "- 10:00 Noor: budget\n- 10:20 Piet: hiring\n- 10:40 Noor: fees"],
  ["chapters", "0:00 Boats\nAll of them.\n\n2:13 Oars\nSome."],
  ["a summary by topic", "## Boats (00:01:12)\nAll of them.\n\n## Oars (00:07:40)\nSome."],
  ["a diary", "07:12 Gym\nLegs.\n\n09:47 Groceries\nMilk.\n\n18:03 Gym\nArms."],
  ["a log", "09:15:01 INFO: up\n09:15:02 ERROR: down\n09:15:03 INFO: up"],
  ["the times of a meeting", "Start: 7:02 PM\nWe met.\n\nAdjourned 8:41 PM\nWe left."],
  ["verses", "John 3:16\nOn love.\n\nJohn 4:14\nOn water."],
  ["flights", "New York to London (direct) 10:05\n\nNew York to Paris 11:20"],
  ["a greeting", "Happy Birthday to all 10:07\nCake."],
  [
    "speech with only times",
    "[00:01.000 --> 00:02.000] Okay\n[00:02.000 --> 00:03.000] Right.\n[00:03.000 --> 00:04.000] Okay",
  ],
  ["a journey", "09:15:01 From Oslo to Bergen: by train"],
])("%s is no transcript", (_, text) => {
  const { isEvent, paragraphs } = read(text, "Plan.md");
  expect([isEvent, paragraphs.filter(({ speaker }) => speaker?.isPerson)]).toEqual([false, []]);
  expect(paragraphs.at(-1).text).toContain(text.split(/\s/).at(-1));
});

describe("a display name", () => {
  test.each([
    ["Noor Haddad (Harbour Club)", "Noor Haddad"],
    ["Noor Haddad (she/her) (Guest)", "Noor Haddad"],
    ["Harbour - Noor Haddad", "Noor Haddad"],
    ["Haddad, Noor", "Noor Haddad"],
    ["van Loon, Jan", "Jan van Loon"],
    ["한서윤 팀장", "한서윤"],
    ["Noor Haddad, PhD", "Noor Haddad"],
    ...["Speaker 1", "참석자 3", "話者 1", "SPEAKER_00", "You", "Guest"].map((label) => [label, null]),
  ])("%s is %s", (label, name) => {
    const turns = [`${label} 0:01\nOne.`, "Piet 0:02\nTwo.", `${label} 0:03\nThree.`];
    expect(speakersOf(turns.join("\n"))).toEqual([name, "Piet", name]);
    for (const cue of [`<v ${label}>One.`, `${label}: One.`])
      expect(speakersOf(`00:01.000 --> 00:02.000\n${cue}`, "call.vtt")).toEqual([name]);
  });
});

test.each([
  "From Noor Haddad to Piet(Direct Message):",
  "From Noor Haddad to Piet:",
  "From  Noor Haddad  to  Piet (Privately) :",
  "From Noor Haddad to All Hands Team:",
  "De Noor Haddad à Piet(Message direct):",
  "Noor Haddad から Piet(ダイレクト メッセージ):",
])("a chat's message %j is left out, to its end", async (label) => {
  const text = `09:15:01 From Piet to Everyone:\n\tHello.\n09:15:02 ${label}\n\tA secret.\n\n\tA title\n\t---\n\tPiet: another.\n09:15:03 From Piet to Everyone:\n\tBye.`;
  const { texts } = await servedNote("chat.txt", text);
  expect(texts.map((words) => words.split(" ").at(-1))).toEqual(["Hello.", "Bye."]);
});

test.each([
  "9:15 From Noor Haddad to Everyone:\nHello.\n9:16 From Noor Haddad to Piet:\nSecret.",
  "Noor Haddad to Everyone 9:15 AM\nHello.\n\nNoor Haddad to Me (Direct Message) 9:16 AM\nSecret.",
  "Noor Haddad (to Everyone): 9:15 AM: Hello.\nNoor Haddad (to Piet): 9:16 AM: Secret.",
  "Hello.\n\n09:15:01 From Noor Haddad to Piet van Loon:\n\tSecret.",
])("only what all could read is kept of %j", async (text) => {
  expect((await servedNote("chat.txt", text)).texts).toEqual([expect.stringMatching(/Hello\.$/)]);
});

test("a task with a time is no private message, though a chat stands beside it", () => {
  const text = "09:15:01 From Piet to Everyone: Hello.\n\nNoor Haddad to call the yard at 14:00";
  expect(read(text, "Call.md").paragraphs.at(-1).text).toBe("Noor Haddad to call the yard at 14:00");
});

test("captions may be saved as .txt, and a device or a room is nobody in them", () => {
  const cues = (...texts) =>
    `WEBVTT\n\n${texts.map((text, n) => `00:0${n}.000 --> 00:0${n}.900\n${text}`).join("\n\n")}`;
  expect(speakersOf(cues("Noor: One", "Piet's iPhone: two", "+1 555 0100: three"))).toEqual(["Noor", null, null]);
  expect(speakersOf(cues("<v Noor>One", "<v Conference Room 2>two", "<v @1>three"))).toEqual(["Noor", null, null]);
});

describe("captions", () => {
  test.each([
    ["with Webex's names", 'WEBVTT\n\n1 "Noor" (4711)\n00:01.000 --> 00:02.000\nOne.', ["Noor: One."]],
    [
      "with a blank line after each line",
      "00:01.000 --> 00:02.000\n\nOne\n\nmore.\n\n2\n\n00:02.000 --> 00:03.000\n\nTwo.\n00:03.000 --> 00:04.000",
      ["One more.", "Two."],
    ],
    ["with short times", "0:0:5.320 --> 0:0:7.1\n<v Noor>One.</v>", ["Noor: One."]],
    [
      "with a blank line after the times",
      "00:01.000 --> 00:02.000\n\nOne.\n\n00:02.000 --> 00:03.000\n\nTwo.",
      ["One.", "Two."],
    ],
    ["with the label before the times", "1\n話者 2 00:00:01,000 --> 00:00:02,000\nはい。", ["話者 2: はい。"]],
    [
      "that roll",
      [" \nwe<00:00:01.500><c> row</c>", "we row\n ", "we row\nat dawn", "at dawn\n "]
        .map((lines, n) => `00:0${n}.000 --> 00:0${n + 1}.000\n${lines}`)
        .join("\n\n"),
      ["we row at dawn"],
    ],
  ])("%s are read", async (_, text, texts) => {
    const { notes, warnings } = await served({ "call.vtt": text });
    expect([notes["call.vtt"].texts, warnings]).toEqual([texts, []]);
  });
});

test.each([
  [
    { segments: ["SPEAKER_00", "SPEAKER_00", "Noor"].map((speaker, start) => ({ start, speaker, text: " Row." })) },
    { texts: ["SPEAKER_00: Row. Row.", "Noor: Row."], speakers: [null, "Noor"] },
  ],
  [{ transcription: [" We", " row."].map((text, from) => ({ offsets: { from }, text })) }, { texts: ["We row."] }],
  [{ chunks: [{ timestamp: [0, null], text: " We row." }] }, { texts: ["We row."] }],
])("Whisper's JSON is a transcript: %#", async (json, expected) => {
  expect(await servedNote("call.json", JSON.stringify(json))).toMatchObject({ isEvent: true, ...expected });
});

test("Whisper's JSON may hold Python's NaN, and its text stays as it is", async () => {
  const json = '{"segments": [{"start": 0, "text": "Say \\"x\\": NaN, then.", "avg_logprob": NaN}]}';
  expect((await servedNote("call.json", json)).texts).toEqual(['Say "x": NaN, then.']);
});

test("with whole notes off, a turn shows no paragraph that names no page, and makes no event", async () => {
  const call = talk((name, n) => `[[${name}]] 0:0${n}\n\nThe Ferry is hidden.`);
  const { notes } = await served({ "Call.md": call, "Ferry.md": "" }, { wholeNotes: false });
  expect(notes["Call.md"]).toMatchObject({ isEvent: false, texts: NAMES.map((name, n) => `${name} 0:0${n + 1}`) });
});

test("a label that is no name still ends the turn before it", () => {
  const text = ["Noor", "Piet", "the boathouse iPad", "Noor", "Piet"].map((name, n) => `00:00:0${n} ${name}: Yes.`);
  expect(speakersOf(text.join("\n"))).toEqual(["Noor", "Piet", null, "Noor", "Piet"]);
});

test("a note may hold a transcript, a chat that ends in private, and more text", () => {
  const chat = "09:15:01 From Piet to Everyone: Hello.\n09:15:02 From Piet to Noor (Privately): Hush.";
  const text = `${talk((name, n, words) => `${name} 0:0${n}: ${words}`)}\n\n${chat}\n\nThat was all.`;
  expect(speakersOf(text, "Call.md")).toEqual([...NAMES, "Piet", null]);
  expect(read(text, "Call.md").paragraphs.at(-1).text).toBe("That was all.");
});

test("a recording's folder with captions, a chat and a .vtt is one meeting", async () => {
  const folder = "2026-04-14 09.15.00 Regatta";
  const { get } = await served({
    [`${folder}/meeting_saved_closed_caption.txt`]: talk((name, n, words) => `[${name}] 09:15:0${n}\n${words}`),
    [`${folder}/meeting_saved_chat.txt`]: "09:15:04 From Piet van Loon to Everyone:\n\tHello.",
    [`${folder}/closed_caption.vtt`]: "WEBVTT\n\n00:01.000 --> 00:02.000\nNoor Haddad: The ferry is booked.",
  });
  const { nodes } = (await get("meetings { nodes { participants { name } } }")).meetings;
  expect(nodes.map(({ participants }) => participants.map(({ name }) => name).sort())).toEqual([
    ["Inês", "Noor Haddad", "Piet van Loon"],
  ]);
});
