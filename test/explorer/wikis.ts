import { tempFolder } from "../support/files.ts";
import { startGateway } from "../support/gateway.ts";
import { TestWiki } from "../support/wiki.ts";

/** Ann → Acme → Budget ← Zed in a chain, two pages named Twin, and an island. */
export function smallWiki() {
  const wiki = new TestWiki();
  for (const name of ["Ann", "Acme", "Zed"]) wiki.add(name.toLowerCase(), { name, pageType: "ENTITY" });
  for (const name of ["Budget", "Island"]) wiki.add(name.toLowerCase(), { name });
  for (const guid of ["twin1", "twin2"]) wiki.add(guid, { name: "Twin", description: `The ${guid} of the two.` });
  wiki.link("ann", "acme");
  wiki.link("acme", "budget");
  wiki.link("zed", "budget");
  wiki.link("twin1", "zed", 2);
  return wiki;
}

const person = (more = "") => `---\ntype: person\n${more}---\n`;

const KICKOFF = `---
date: 2026-01-10
attendees: [Ann Lee, Bob Ray]
---
# Kickoff

## Money

Ann Lee: The [[Budget]] was planned too tightly.

Bob Ray: I can trim the [[Budget|spending]] on travel.

## Decisions

- The [[Budget]] grows by a tenth.

## Action items

- [ ] Bob Ray redraws the [[Budget]].
- [x] Book a room.
`;

/** Two people, a topic and two meetings, and an island of two pages. */
export function teamFolder(more: Record<string, string> = {}) {
  return tempFolder(
    {
      "Ann Lee.md": person('reports_to: "[[Bob Ray]]"\n'),
      "Bob Ray.md": person('mentors: "[[Ann Lee]]"\n'),
      "Budget.md": '---\nowner: "[[Ann Lee]]"\n---\nWhat we may spend.',
      "Garden.md": "It has a [[Pond]].",
      "Pond.md": "Still water.",
      "meetings/2026-01-10 Kickoff.md": KICKOFF,
      "meetings/2026-03-12 Review.md":
        "---\nattendees: [Ann Lee]\n---\nAnn Lee: The [[Budget]] held, as the plans said.",
      ...more,
    },
    "Team",
  );
}

export async function serveTeam(more?: Record<string, string>) {
  const folder = teamFolder(more);
  return { folder, ...(await startGateway({ notes: [folder] })) };
}
