import { expect, test } from "vitest";
import { note } from "../notes/vault.ts";
import { expectOutcomes, minutesOf, text } from "./minutes.ts";

const decisions = (found) => found.filter(({ kind }) => kind === "DECISION");
const marked = (found) => decisions(found).map(({ text, isInferred }) => (isInferred ? `inferred: ${text}` : text));
const inferred = (...sentences: string[]) => sentences.map((one): [string, unknown] => [one, [`inferred: ${one}`]]);
const none = (...bodies: string[]) => bodies.map((body): [string, unknown] => [body, []]);

test("a label, or a line that serves as a heading, marks a decision", () =>
  expectOutcomes(
    [
      [text("**Conclusion**", "The vans stay.", "Lunch came late."), ["The vans stay."]],
      ["**Conclusion**\nThe vans stay.", ["Conclusion The vans stay."]],
      [text("**결론**", "차량은 그대로 둔다."), ["차량은 그대로 둔다."]],
      [text("**結論**", "車両は維持。"), ["車両は維持。"]],
      ["Ann: They are old.\nConclusion: sell the vans.", ["Conclusion: sell the vans."]],
      ["Consensus: keep the vans.", ["Consensus: keep the vans."]],
      ["합의: 차량 유지", ["합의: 차량 유지"]],
      ["結論：車両は維持", ["結論：車両は維持"]],
      ["- Consensus from the meeting:\n  - Keep the vans\n  - Sell the bus\n- Fuel", ["Keep the vans", "Sell the bus"]],
      ...none(
        text("**Background**", "The vans are old."),
        text("**Conclusion**", "## Fuel", "It is dear."),
        "Consensus: none",
        "Consensus: not reached.",
        "Decision: should we keep the vans?",
        "결론: 미정",
      ),
    ],
    marked,
  ));

test("wording that says something was decided gives an inferred decision", () =>
  expectOutcomes(
    inferred(
      "The board decided to close the depot.",
      "We agreed to ship in May.",
      "We decided not to ship in May.",
      "Discussed the offer and agreed that it is fair.",
      "The decision was to close the depot.",
      "It was decided that the depot closes.",
      "Motion carried 3-0.",
      "The motion passed unanimously.",
      "The committee approved proposal 12.",
      "이사회는 창고를 닫기로 결정했다.",
      "5월에 출시하기로 했습니다.",
      "위원회는 12호 안건을 승인했다.",
      "3대 0으로 가결되었다.",
      "理事会は倉庫を閉鎖することを決定した。",
      "5月に出荷することで合意した。",
      "委員会は提案12を承認した。",
      "動議は3対0で可決された。",
    ),
    marked,
  ));

test("a denial, a condition, a question or one person's view gives none", () =>
  expectOutcomes(
    none(
      "We have not decided.",
      "We haven't agreed to ship.",
      "If we agree to ship, Bo will need a week.",
      "If we agreed to ship, it would be late.",
      "Did we decide that?",
      "Have we agreed to ship?",
      'Bo asked: "Have we agreed to ship?"',
      "Ann agreed that it is slow.",
      "Ann looked at it and agreed that it is slow.",
      "We decided nothing.",
      "We don't have quorum. No objections from those here.",
      "We have few PR approved so far.",
      "No consensus was reached.",
      "The decision is still open.",
      "The decision was postponed.",
      "Decision to be made in May.",
      "The decision on the depot is due in May.",
      "Last week we decided to close the depot.",
      "> We agreed to ship in May.",
      "아직 결정하지 않았다.",
      "출시하기로 했나요?",
      "출시하기로 했다면 늦었을 것이다.",
      "출시하기로 했는지 확인이 필요하다.",
      "まだ決定していない。",
      "出荷することに決まりましたか。",
      "出荷することになったら連絡がある。",
      "出荷することにするかどうかは未定。",
    ),
    marked,
  ));

test("under a heading of decisions, a question, an opinion and a break are none", () =>
  expectOutcomes(
    [
      [
        text("## Decisions", "Should we raise prices?", "I am against it.", "10 minute break", "Prices stay."),
        ["Prices stay."],
      ],
      [text("## 결정 사항", "- 가격을 올릴까요?", "- 저는 반대합니다.", "- 10분 휴식", "- 가격 유지"), ["가격 유지"]],
      [
        text("## 決定事項", "- 値上げしますか。", "- 私は反対です。", "- 10分休憩", "- 価格は据え置き"),
        ["価格は据え置き"],
      ],
      [text("## 결정 사항", "- 5월까지 유지"), ["5월까지 유지"]],
      [text("## Decisions", "- Break the monolith up", "- Lunch is free"), ["Break the monolith up", "Lunch is free"]],
    ],
    marked,
  ));

test("a page of a decision has its statement as one, on its date, and wording decides nothing in other pages", async () => {
  const { nodes } = await minutesOf({
    "Vans.md": note("type: decision\ndate: 2026-02-03", text("Keep the vans.", "They are paid for.")),
    "decisions/Depot.md": text("Date: 2026-02-02", "## Context", "It is far.", "## Decision", "Close the depot."),
    "결정/배송.md": note("date: 2026-02-01", "새벽 배송을 시작한다."),
    "decisions/README.md": "These are our decisions.",
    "decisions/Bus.md": note("status: proposed", "Sell the bus."),
    "decisions/Tram.md": text("## Status", "Proposed", "## Decision", "Buy a tram."),
    "agreements/Lease.md": "The lease runs for a year.",
    "History.md": "We agreed to ship in May.",
  });
  expect(await nodes("passages", "kind: DECISION", "text day isInferred")).toEqual([
    { text: "Keep the vans.", day: "2026-02-03", isInferred: false },
    { text: "Close the depot.", day: "2026-02-02", isInferred: false },
    { text: "새벽 배송을 시작한다.", day: "2026-02-01", isInferred: false },
  ]);
});

test("isInferred tells the two kinds apart, and text sees the items above a passage", async () => {
  const { texts } = await minutesOf({
    "2026-03-05.md": text("- Kiln vents\n  - Decision: fit two\n- Glaze\n  - We agreed to fit none."),
  });
  expect(await texts("kind: DECISION, isInferred: true")).toEqual(["We agreed to fit none."]);
  expect(await texts("kind: DECISION, isInferred: false")).toEqual(["Decision: fit two"]);
  expect(await texts('text: "kiln fit"')).toEqual(["Decision: fit two"]);
});
