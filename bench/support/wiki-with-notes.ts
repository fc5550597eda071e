import { generateWiki, type TestWiki } from "../../test/support/wiki.ts";

const HOUR_MS = 3_600_000;
const MENTIONS_IN_PAGE = 20;

/** A note for every two pages, the oldest first. Each has eight paragraphs, of which two name a page. */
export function wikiWithNotes(pages: number): TestWiki {
  const wiki = Object.assign(generateWiki(pages), { mentionsInPage: MENTIONS_IN_PAGE });
  for (let n = 0; n < pages / 2; n++) {
    // The generated mentions have the note ids up to `pages`.
    const id = pages + 1 + n;
    const people = [`Ann ${n % 20}`, `Bo ${n % 7}`];
    const paragraphs = Array.from({ length: 8 }, (_, index): [string, ...string[]] => {
      if (index >= 2) return [`Point ${index} of case${id} needs another look at the numbers.`];
      const { guid, name } = wiki.page(`p${2 * n + index}`);
      return [`We went over ${name} for case${id}.`, guid];
    });
    wiki.note(id, Date.parse("2025-01-01") + n * 8 * HOUR_MS, paragraphs, people);
    for (const [index, [text]] of paragraphs.entries())
      wiki.diarize(id, index, [[text, `SPEAKER_${index % 2}`, people[index % 2]]]);
    wiki.summarize(id, `## Decisions\n- Close case${id}.\n\n## Action items\n- ${people[0]} to file case${id}.\n`);
  }
  return wiki;
}
