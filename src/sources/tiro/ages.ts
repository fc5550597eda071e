import { NAME_RANK } from "../../mirror/names.ts";
import { isRow } from "../../mirror/pages.ts";
import type { Age } from "../../mirror/tiro/reads.ts";
import type { Need } from "../need.ts";
import type { TiroReader } from "./reader.ts";
import { isComplete } from "./sync/state.ts";
import { ageOfPart, seenAt, servableUntil } from "./ttl.ts";
import type { TiroWiki } from "./wiki.ts";

const MISSING = seenAt(0);
const AGELESS = seenAt(Infinity);

/** How old that which the mirror holds for a need is. */
export function ageOf(need: Need, { wiki, terms }: TiroReader): Age {
  const { pages, reads, names } = wiki.mirror;
  switch (need.kind) {
    case "summary": {
      const { summaryAt, rowAt } = reads.of(need.page);
      return seenAt(Math.max(summaryAt, rowAt));
    }
    case "row":
      return seenAt(reads.of(need.page).rowAt);
    case "aliases":
    case "links":
    case "mentions":
      return ageOfPart(reads.of(need.page), need.kind);
    case "rows":
      return seenAt(wiki.pagesListedAt);
    case "name": {
      // Only a name that is no page's own, nor a guid, could be an alias.
      const isListed = names.pagesCalled(need.name, NAME_RANK.name).length > 0 || pages.get(need.name)?.isListed;
      if (isListed) return seenAt(wiki.pagesListedAt);
      return names.pagesCalled(need.name, NAME_RANK.alias).length > 0 ? ageOfAllPages(wiki) : MISSING;
    }
    case "around":
      return isRow(pages.get(need.page)?.row) ? ageOfAllPages(wiki) : MISSING;
    case "among":
      return ageOfAllPages(wiki);
    case "text": {
      const until = (age: Age): number => servableUntil(age, terms.ttl);
      return reads.holdersOf(need.passage).reduce<Age>((best, age) => (until(age) > until(best) ? age : best), MISSING);
    }
    case "noteDetails":
      // Before the first listing there are none to hide.
      return wiki.noteList.listedAt > 0 ? seenAt(wiki.noteList.listedAt) : AGELESS;
    case "whole": {
      const listedAt = Math.min(wiki.pagesListedAt, wiki.noteList.listedAt);
      return !wiki.home.isOutgrown && isComplete(wiki, listedAt) ? seenAt(listedAt) : MISSING;
    }
    case "access": {
      const isKnown = terms.standing !== "unchecked" || wiki.freshness.isCheckedSince(terms.asOf);
      return isKnown ? AGELESS : MISSING;
    }
    case "renewal":
    case "changes":
      return MISSING;
  }
}

function ageOfAllPages({ mirror, pagesListedAt }: TiroWiki): Age {
  return mirror.work.count("page") > 0 ? MISSING : { readAt: mirror.reads.oldest("pages"), confirmedAt: pagesListedAt };
}
