import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { seeded, stamp } from "../../test/support/wiki.ts";

const TOPIC_SIZE = 50;
const FIRST_DAY = Date.parse("2025-01-01");

/**
 * Pages `p0`, `p1` and so on, with about 6 links and 10 mentions each. Most links and meetings keep to pages with near
 * numbers. One page in four links to the hub `p0`, and `p10` has 20 links of its own.
 */
export function writeFolder(dir: string, pages: number): void {
  const random = seeded(pages);
  const near = (page: number): string => `[[p${(page + random(TOPIC_SIZE)) % pages}]]`;
  for (let page = 0; page < pages; page++) {
    const links = Array.from({ length: page === 10 ? 20 : 1 + random(4) }, () =>
      near(random(5) ? page : random(pages)),
    );
    if (page % 4 === 1) links.push("[[p0]]");
    writeFileSync(
      join(dir, `p${page}.md`),
      `A made-up subject.\n\n${links.map((link) => `- See ${link}.\n`).join("")}`,
    );
  }
  for (let meeting = 0; meeting < pages / 5; meeting++) {
    const topic = random(pages);
    const paragraphs = Array.from({ length: 25 }, (_, n) => {
      const named = Array.from({ length: n < 5 ? 3 : 1 }, () => near(topic));
      return `The team went over ${named.join(" and ")}.`;
    });
    writeFileSync(
      join(dir, `${stamp(FIRST_DAY + random(300) * 86_400_000).slice(0, 10)} Meeting ${meeting}.md`),
      paragraphs.join("\n\n"),
    );
  }
}
