// What is particular to one tool's notes.
import { expect, test } from "vitest";
import { note } from "../notes/vault.ts";
import { served, servedNote } from "./served.ts";

const GEMINI = `Apr 14, 2026

## Regatta

Invited [Noor Haddad](mailto:n@example.com) ~~[Jonas Ekdahl](mailto:j@example.com)~~ [Piet van Loon](mailto:p@example.com)

## Aligned

* The race moves north.

### Details

* The channel is shallow.
`;

test("Gemini's guests came unless they declined, and its details are no decisions", async () => {
  const { people, passages } = await servedNote("Regatta.md", GEMINI);
  expect(people).toEqual(["Noor Haddad", "Piet van Loon"]);
  expect(passages.filter(({ kind }) => kind === "DECISION")).toMatchObject([{ text: "The race moves north." }]);
});

test("created_at dates a note that has no other date", async () => {
  const properties = "granola_id: a\ncreated_at: 2026-04-15T09:15:00.000Z";
  const { notes } = await served({ "A.md": note(properties), "B.md": note(properties, "Date: 14 April 2026") });
  expect([notes["A.md"].date, notes["B.md"].date]).toEqual(["2026-04-15T09:15:00.000Z", "2026-04-14T00:00:00.000Z"]);
});

test("with whole notes off, neither guests nor created_at show anything", async () => {
  const files = {
    "2026-04-14.md": GEMINI,
    "Minutes/A.md": note("created_at: 2026-04-15", "The Ferry."),
    "Ferry.md": "",
  };
  expect((await served(files, { wholeNotes: false })).notes).toEqual({});
});

test("minutes from IRC have names with underscores, and nicknames in angle brackets", async () => {
  const html =
    "<dl><dt>Present<dd>Noor_Haddad, piet</dl><p>Noor_Haddad: One.<p>NH: Two.<p>&lt;piet> +1<p>&lt;none> Three.";
  expect(await servedNote("2026-04-14.html", html)).toMatchObject({
    people: ["Noor Haddad", "piet"],
    speakers: [null, "Noor Haddad", "Noor Haddad", "piet", null],
  });
});
