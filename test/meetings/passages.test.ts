import { describe, expect, test } from "vitest";
import { dayOf, MEETING, read, textsOf } from "./read.ts";

const NOTION_ID = "f9e8d7c6b5a43928170f6e5d4c3b2a10";

describe("the last passage", () => {
  test.each([
    ["## Decisions\nPrices go up.", "DECISION"],
    ["#### Conclusion/Resolution\n- Prices go up.", "DECISION"],
    ["## 3. Decisions made:\n### Pricing\nIt goes up.", "DECISION"],
    ["## Summary and conclusion\nPrices go up.", "DECISION"],
    ["## 결정 사항\n- 가격 인상", "DECISION"],
    ["## 決定事項\n- 値上げ", "DECISION"],
    ["**Decisions**\n- Prices go up.", "DECISION"],
    ["**Decision:** Prices go up.", "DECISION"],
    ["Resolved: Prices go up.", "DECISION"],
    ["DECISION 12.1: Prices go up.", "DECISION"],
    ["Resolution: Prices go up.", "DECISION"],
    ["- Next step: Call Bo", "OPEN_TASK"],
    ["- [ ] Call Bo", "OPEN_TASK"],
    ["- TODO Call Bo", "OPEN_TASK"],
    ["- DOING Call Bo", "OPEN_TASK"],
    ["Action: Call Bo", "OPEN_TASK"],
    ["Action item: Call Bo", "OPEN_TASK"],
    ["## Action items\n- Call Bo", "OPEN_TASK"],
    ["Next steps:\n1. Call Bo", "OPEN_TASK"],
    ["- Action items\n  - Call Bo", "OPEN_TASK"],
    ["## 할 일\n- 전화하기", "OPEN_TASK"],
    ["## アクションアイテム\n- 電話する", "OPEN_TASK"],
    ["## Decisions\n- [ ] Call Bo", "OPEN_TASK"],
    ["## Action items\n- [x] Call Bo", "DONE_TASK"],
    ["- DONE Call Bo", "DONE_TASK"],
    ["## Decisions\nOne.\n## Other\nTwo.", "TEXT"],
    ["## Decisions\n- None", "TEXT"],
    ["## Decisions\nNo decisions were made.", "TEXT"],
    ["Decision: none", "TEXT"],
    ["## Action items\n- No action items.", "TEXT"],
    ["## Decision\n### Options considered\n- Prices go down.", "TEXT"],
    ["## Decision\n**Alternatives**\n- Prices go down.", "TEXT"],
    ["## Decision\n### Options considered\n- Down.\n### Outcome\nUp.", "DECISION"],
    ["## Decisions\nNo discounts in May.", "DECISION"],
    ["## Decisions\n- Discount: none", "DECISION"],
    ["Decision: no", "DECISION"],
    ["## Decisions\n- One.\n\nAnn: On to other things.", "TEXT"],
    ["## Decisions\n| Item | Text |\n| - | - |", "TEXT"],
    ["## Conflict resolution\nWe talk.", "TEXT"],
    ["**Decisions**\n- One.\n\nTwo.", "TEXT"],
    ["Decision making is slow.", "TEXT"],
    ["## Action items\nWe have few.", "TEXT"],
    ["## Review of action items\n- Skipped", "TEXT"],
    ["## Action items\n- [-] Call Bo", "TEXT"],
    ["Done with that, we left.", "TEXT"],
    ["- TODOs pile up", "TEXT"],
  ])("of %j is %s", (text, kind) => {
    expect(read(text).paragraphs.at(-1).kind).toBe(kind);
  });

  test.each([
    ["## Conclusion\nIt is fast.", "TEXT"],
    ["Resolution: 1920 by 1080", "TEXT"],
    ["## Next steps\n- Read on", "TEXT"],
    ["Decision: Prices go up.", "DECISION"],
    ["- [ ] Call Bo", "OPEN_TASK"],
  ])("of a page with %j is %s", (text, kind) => {
    expect(read(text, "Pricing.md").paragraphs.at(-1).kind).toBe(kind);
  });
});

test("a passage knows its line and the heading or list item that contains it", () => {
  const { paragraphs } = read("---\na: b\n---\n# A\n## B\n- C\n  - D\n-\n  - E\n\nF\n## G\n- ### H\n  - I\n- J");
  expect(paragraphs.map(({ line, text, parent }) => `${line} ${text} ${paragraphs[parent]?.text ?? "-"}`)).toEqual([
    ...["2 a: b -", "4 A -", "5 B A", "6 C B", "7 D C", "9 E B", "11 F B", "12 G A", "13 H G", "14 I H", "15 J G"],
  ]);
});

describe("tags", () => {
  test.each([
    ["On #launch and #launch/japan, (#출시).", ["launch", "launch/japan", "출시"]],
    ["---\ntags: [launch, '#q3']\n---\n#launch", ["launch", "q3"]],
    ["---\ntags: launch, q3\n---", ["launch", "q3"]],
    ["tags:: [[launch]], q3", ["launch", "q3"]],
    ["See #123, `#fff`, https://example.com/#top, C#, \\#not and [[A#b]].\n\n# Heading\n```\n#code\n```", []],
  ])("of %j are %j", (text, tags) => {
    expect(read(text).tags).toEqual(tags);
  });
});

describe("other tools' files", () => {
  test("Notion: the id is no part of a name, and the lines under the title are properties", () => {
    const text = "# Pricing: 2026\n\nOwner: Ann Lee\nDate: March 6, 2026\nTags: money, plans\n\nIt goes up.";
    const note = read(text, `Projects ${NOTION_ID}/Pricing 2026 ${NOTION_ID}.md`);
    expect(note).toMatchObject({
      isEvent: false,
      name: "Pricing 2026",
      heading: "Pricing: 2026",
      kind: { entitySubtype: "PROJECT" },
      description: { text: "It goes up." },
      tags: ["money", "plans"],
    });
    expect(dayOf(note.statedDate)).toBe("2026-03-06");
    expect(note.properties[0]).toEqual({ name: "Owner", values: ["Ann Lee"] });
    expect(note.paragraphs.map(({ kind }) => kind)).toEqual(["HEADING", "PROPERTY", "PROPERTY", "PROPERTY", "TEXT"]);
  });

  test.each([
    ["# Plan\nOwner: Ann Lee\nDate: March 6, 2026", ["Owner", "Date"]],
    ["# Plan\nAnn: Hello.\nBo: Hello.", []],
    ["# Plan\nOwner: Ann Lee\nShe is away.", []],
    ["# Plan\nWords.\n\nOwner: Ann Lee", []],
  ])("the properties of %j are %j", (text, names) => {
    expect(read(text, "Plan.md").properties.map(({ name }) => name)).toEqual(names);
  });

  test("a second block of front matter wins over the first", () => {
    const note = read("---\ntitle: Old\nsynced: yes\n---\n\n---\ntitle: New\n---\nWords.", "a.md");
    expect(note.name).toBe("New");
    expect(note.paragraphs.map(({ line, text }) => [line, text])).toEqual([
      [3, "synced: yes"],
      [7, "title: New"],
      [9, "Words."],
    ]);
    expect(textsOf("---\na: b\n---\n---\n\nWords.\n\n---\nMore.")).toEqual(["a: b", "Words.", "More."]);
  });

  test("Dataview: a field in a line types its links, and leaves its value", () => {
    const [{ text, references }] = read("led by [owner:: [[Ann]]] and (Main Sponsor:: [[Bo]]), see [[Cy]]").paragraphs;
    expect(text).toBe("led by Ann and Bo, see Cy");
    expect(references.map(({ linkType }) => linkType)).toEqual(["owner", "main_sponsor", undefined]);
    expect(textsOf("a (std::vector) and `[b:: c]` (d (e))")).toEqual(["a (std::vector) and [b:: c] (d (e))"]);
  });

  test("Logseq: its records are not text", () => {
    const records = "SCHEDULED: <2026-03-09 Mon>\n  :LOGBOOK:\n  CLOCK: [2026-03-05 Thu 10:00]\n  :END:";
    expect(textsOf(`- TODO Call Bo\n  collapsed:: true\n  ${records}\n  today`)).toEqual(["TODO Call Bo today"]);
    expect(textsOf("It is SCHEDULED: <2 weeks> from now")).toEqual(["It is SCHEDULED: <2 weeks> from now"]);
  });

  test("a link to an address is no link to a page", () => {
    const [{ references }] = read("[[mailto:ann@example.com]] [[Mailto: a history]]").paragraphs;
    expect(references.map(({ target }) => target)).toEqual(["Mailto: a history"]);
  });

  test.each([
    ["https://example.com/n/1", "https://example.com/n/1"],
    ["javascript:alert(1)", undefined],
  ])("Tiro: the address %s gives %s", (written, url) => {
    expect(read(`---\ntiro_url: ${written}\n---`, MEETING).url).toBe(url);
  });
});
