import type { Mirror } from "../../mirror/mirror.ts";
import type { Passage } from "../../mirror/model.ts";
import { type Scored, USUAL_CHARS } from "./score.ts";

/** An excerpt has a citation too, so a budget is not spent on very many short ones. */
const CHARS_PER_EXCERPT = 250;
const FEWEST_EXCERPTS = 3;
/** What is worth less than this share of the best is not given, even where there is room. */
const FLOOR = 0.3;

export interface Pick {
  passage: Passage;
  score: number;
}

interface Place {
  run: Scored[];
  index: number;
  score: number;
}

/**
 * The passages that are worth `maxChars`, the best first. An excerpt begins at a hit, and grows by whichever neighbour is
 * better than the next hit elsewhere. The last passage may not fit.
 */
export function pickPassages(mirror: Mirror, runs: Scored[][], maxChars: number): Pick[] {
  const hits = runs.flatMap((run) =>
    run.flatMap((passage, index) => (passage.isHit ? { run, index, score: worthOf(passage) } : [])),
  );
  // A heading says nothing by itself. It is given only where nothing else was found.
  const prose = hits.filter((place) => at(place)?.kind !== "HEADING");
  const starts = (prose.length > 0 ? prose : hits).sort(
    (a, b) => a.score - b.score || (at(a)?.time ?? 0) - (at(b)?.time ?? 0),
  );
  const floor = FLOOR * (starts.at(-1)?.score ?? 0);

  const picks: Pick[] = [];
  const edges: Place[] = [];
  const [taken, texts] = [new Set<Scored>(), new Set<string>()];
  let [left, startsLeft] = [maxChars, Math.max(FEWEST_EXCERPTS, maxChars / CHARS_PER_EXCERPT)];
  while (left > 0) {
    edges.sort((a, b) => a.score - b.score);
    const isGrowth = startsLeft <= 0 || (edges.at(-1)?.score ?? -1) >= (starts.at(-1)?.score ?? 0);
    const place = (isGrowth ? edges : starts).pop();
    const scored = place && at(place);
    if (!place || !scored || place.score < floor) break;
    const [passage] = taken.has(scored) ? [] : mirror.passages.get([scored.id]);
    // The same words under another heading, such as "Status: approved", say something else.
    const said = `${passage?.headings.at(-1)} ${passage?.text}`;
    if (!passage || (!isGrowth && texts.has(said))) continue;
    picks.push({ passage, score: scored.score });
    taken.add(scored);
    texts.add(said);
    left -= passage.text.length + 1;
    if (!isGrowth) startsLeft--;
    for (const index of [place.index - 1, place.index + 1]) {
      const next = place.run[index];
      if (next && next.kind !== "HEADING") edges.push({ run: place.run, index, score: worthOf(next) });
    }
  }
  return picks;
}

function at({ run, index }: Place): Scored | undefined {
  return run[index];
}

/** A long passage uses more of the budget. */
function worthOf({ score, length }: Scored): number {
  return score / Math.max(1, length / USUAL_CHARS) ** 0.15;
}
