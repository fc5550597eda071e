// How the minutes of boards and working groups give their day and who came.
import { expect, test } from "vitest";
import { servedNote } from "./served.ts";

const BOTH = ["Noor Haddad", "Jonas Ekdahl"];

test.each([
  ["Maintainer Attendees:\n- Noor Haddad\n\nCommunity attendees: Jonas Ekdahl", BOTH],
  ["## Steering Committee Members Present\n\nNoor Haddad, Jonas Ekdahl", BOTH],
  ["Directors present: Noor Haddad, Jonas Ekdahl", BOTH],
  ["## Attendees\n\n| Name | Club |\n|-|-|\n| Haddad, Noor | North |\n| Ekdahl, Jonas | South |", BOTH],
  ["Expected attendees: Noor Haddad, Jonas Ekdahl", []],
  ["Gifts for attendees: Noor Haddad, Jonas Ekdahl", []],
  ["Members not present: Noor Haddad, Jonas Ekdahl", []],
])("who came, by %j", async (text, people) => {
  expect((await servedNote("2026-04-14.md", text)).people).toEqual(people);
});

test.each([
  ...["4/14/26", "4.14.26", "04-14-26", "14-Apr-26", "April 14, '26", "14 April 26"].map((date) => [
    `Date: ${date}`,
    "2026-04-14",
  ]),
  ["Date:\n\n14 April 2026", "2026-04-14"],
  ["Date: 4/4/26", "2026-04-04"],
  ["Date: 4/14/98", "1998-04-14"],
  ...["Date: 14/04/26", "Date: 4/5/26", "Date: April 14, 10 AM", "Time: 10.30.15"].map((line) => [line, undefined]),
])("%s is %s", async (line, day) => {
  expect((await servedNote("Sync.md", line)).date?.slice(0, 10)).toBe(day);
});
