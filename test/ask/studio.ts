// The notes of a fictional pottery, which nobody marked up, and a way to ask them.
import { expect } from "vitest";
import { tempFolder } from "../support/files.ts";
import { startGateway } from "../support/gateway.ts";

const lines = (...paragraphs: string[]) => `${paragraphs.join("\n\n")}\n`;

export const STUDIO = {
  "2026-03-05.md": lines(
    "# Studio meeting",
    "Attendees: Ann Lee, Bo Park",
    "## Agenda",
    "- Kiln vents\n- Glaze supplier",
    "## Discussion",
    "Ann Lee: Why are we replacing the kiln vents so soon?",
    "Bo Park: Soot has eaten through the steel, and the inspector will not pass them.",
    "## Supplier",
    "Ann Lee: The glaze supplier raised the price of cobalt by a third.",
    "Bo Park: We agreed to buy cobalt from Marten instead.",
  ),
  "2026-06-11.md": lines(
    "# Studio meeting",
    "Attendees: Ann Lee, Bo Park",
    "Bo Park: The cobalt from Marten fires too dark.",
    "## Classes",
    "Ann Lee: Evening classes for children start in September.",
  ),
  "Scratch.md": lines("Somebody left the [[cobalt]] jar open.", "The wifi password is okapi."),
};

export const EVIDENCE = `excerpts { text note { path workspaceGuid } best { text line } passages { text } }
  pages { name } isByMeaning caveats { code count message }`;

export const codesOf = ({ caveats }) => caveats.map(({ code }) => code);
export const textsOf = ({ excerpts }) => excerpts.map(({ text }) => text);

export async function startStudio(files: Record<string, string | Uint8Array> = STUDIO, options = {}) {
  const dir = tempFolder(files, "Studio");
  const gateway = await startGateway({ notes: [dir], ...options });
  async function get(selection: string, variables?: object, declared = "") {
    const { data, errors } = await gateway.ask(`query ${declared} { workspace { field: ${selection} } }`, variables);
    expect(errors).toBeUndefined();
    return data.workspace.field;
  }
  const question = (text: string, args = "") =>
    get(`ask(question: $text ${args}) { ${EVIDENCE} }`, { text }, "($text: String!)");
  return { ...gateway, dir, get, question };
}
