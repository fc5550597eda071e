// Where the text under a heading such as "Decisions" or "Action items" starts and ends.

import type { Block } from "../document.ts";
import { bareHeading } from "./labels.ts";
import { kindUnder, type OutcomeKind } from "./markers.ts";
import type { Segment } from "./segments.ts";
import type { Spoken } from "./speakers.ts";
import { oneOf } from "./words.ts";

/** What lies under a heading such as "Decisions". */
export interface Section {
  kind: OutcomeKind;
  /** Whether it has had a list, a table or a subheading. */
  hasParts?: boolean;
  /** Set once someone speaks after such a part, since the discussion often goes on with no new heading. */
  isOver?: boolean;
}

const DELIBERATION = oneOf("deliberation");

/** For each segment, the section that it lies in as things stand there, or that it opens one. */
export function findSections(
  segments: readonly Segment[],
  speakers: readonly (Spoken | undefined)[],
  isEvent: boolean,
): (Section | "opens" | undefined)[] {
  /** The section that each heading or list item opens or lies in. */
  const sections = new Map<Block | undefined, Section>();
  /** That of a line such as "**Action items**", which takes the list or table that follows it. */
  let announced: Section | undefined;

  return segments.map((segment, index) => {
    const { block, parent } = segment;
    const { speaker, labelLength = 0 } = speakers[index] ?? {};
    const isListed = block.listDepth > 0 || block.role === "row";
    // "**Conclusion**" takes one paragraph instead.
    const takesParagraph =
      announced?.kind === "DECISION" && !announced.hasParts && !announced.isOver && block.level === 0;
    const taken = isListed || (takesParagraph && !speaker?.isPerson) ? announced : undefined;
    if (!isListed) announced = undefined;
    // Notes often put their whole text under a top heading that was meant for a few lines.
    const isUnderTopHeading = block.level > 0 && parent?.level === 1;
    const opens = isEvent && block.role !== "row" && !speaker?.isPerson ? opensSection(segment) : undefined;
    const around = taken ?? (isUnderTopHeading ? undefined : sections.get(parent));
    const section: Section | undefined = opens ? { kind: opens } : around && within(around, segment);
    if (section && segment.at === 0) sections.set(block, section);
    // A line such as "**Options considered**" takes the list that follows it out of the section.
    if (around && !section && block.level === 0 && !isListed) announced = { ...around, isOver: true };
    if (opens && block.level === 0 && !isListed) announced = section;
    if (opens) return "opens";
    if (section && (isListed || block.level > 0)) section.hasParts = true;
    if (section?.hasParts && !isListed && labelLength > 0) section.isOver = true;
    return section?.isOver ? undefined : section;
  });
}

/** "Agreed." is a remark, where "Agreed:" is a label. */
function opensSection({ text, block }: Segment): OutcomeKind | undefined {
  const isRemark =
    block.level === 0 && /^\W*(?:agreed|consensus|aligned)\b[^:]*$/i.test(text) && block.marks.length === 0;
  return isRemark ? undefined : kindUnder(text);
}

/** The section that goes on at `segment`. What lies under "Options considered" was not decided. */
function within(section: Section, { text }: Segment): Section | undefined {
  return section.kind === "DECISION" && DELIBERATION.test(bareHeading(text)) ? undefined : section;
}
