// Turns the passages that were picked into excerpts.

import { groupBy } from "../../primitives/lists.ts";
import { excerptOf } from "../excerpt.ts";
import { speakerOf, type WikiPassage } from "../passages.ts";
import type { Page, Wiki } from "../wiki.ts";
import type { Finding } from "./finding.ts";
import type { Pick } from "./picks.ts";
import type { Question } from "./question.ts";
import { runsOf } from "./runs.ts";

/** A passage is not cut shorter than this. */
const SHORTEST_CUT = 100;
/** A wiki whose best passage scores under this share of another's has nothing to say. */
const RIVAL = 0.5;
const MAX_PAGES = 10;

export interface Excerpt {
  /** Neighbours, in their note's order. */
  passages: WikiPassage[];
  best: WikiPassage;
  text: string;
}

interface Line extends WikiPassage {
  text: string;
  score: number;
}

export function excerptsOf(findings: Finding[], question: Question, maxChars: number): Excerpt[] {
  const sought = { filter: { terms: question.keywords.map((keyword) => ({ ...keyword, isPrefix: false })) } };
  const lines: Line[] = [];
  let left = maxChars;
  for (const { wiki, passage, score } of merged(findings)) {
    // In a file, a turn's own text opens with its speaker. Tiro gives the name apart.
    const name = passage.speakerName && speakerOf({ wiki, passage }).name;
    const label = name ? `${name}: ` : "";
    const room = left - label.length;
    if (room < Math.min(passage.text.length, SHORTEST_CUT)) break;
    const text = (label + excerptOf({ wiki, passage, sought }, room)).replace(/\s*[\n\r]\s*/g, " ");
    lines.push({ wiki, passage, sought, text, score });
    left -= text.length + 1;
  }
  return [...groupBy(lines, ({ wiki, passage }) => `${wiki.workspace.guid} ${passage.noteId}`).values()]
    .flatMap((ofNote) =>
      runsOf(
        ofNote.sort((a, b) => a.passage.ordinal - b.passage.ordinal),
        ({ passage }) => passage,
      ),
    )
    .map((run) => ({
      passages: run,
      best: run.reduce((best, line) => (citability(line) > citability(best) ? line : best)),
      text: run.map(({ text }) => text).join("\n"),
    }))
    .sort((a, b) => b.best.score - a.best.score);
}

/** Of neighbours that score much alike, the one that says more is cited. */
function citability({ score, text }: Line): number {
  return score * text.length ** 0.05;
}

/** Each wiki's picks keep their order. Scores compare across wikis, since each is of a share of the same question. */
function* merged(findings: Finding[]): Generator<Pick & { wiki: Wiki }> {
  const headOf = ({ picks }: { picks: Pick[] }): number => picks[0]?.score ?? -1;
  const best = Math.max(...findings.map(headOf));
  const queues = findings
    .filter((finding) => headOf(finding) >= RIVAL * best)
    .map(({ wiki, picks }) => ({ wiki, picks: [...picks] }));
  for (;;) {
    const [next] = queues.sort((a, b) => headOf(b) - headOf(a));
    const pick = next?.picks.shift();
    if (!next || !pick) return;
    yield { wiki: next.wiki, ...pick };
  }
}

/** Those that the question names, then those that the excerpts name most. */
export function pagesOf(findings: Finding[], excerpts: Excerpt[]): Page[] {
  const asked = findings.flatMap(({ wiki, named }) => named.map(({ guid }) => wiki.page(guid)));
  const mentions = excerpts
    .flatMap(({ passages }) => passages)
    .flatMap(({ wiki, passage }) => wiki.mirror.passages.pagesNamedIn(passage.id).map((guid) => wiki.page(guid)));
  const byCount = [...groupBy(mentions, (page) => page)].sort(([, a], [, b]) => b.length - a.length);
  return [...new Set([...asked, ...byCount.map(([page]) => page)])].slice(0, MAX_PAGES);
}
