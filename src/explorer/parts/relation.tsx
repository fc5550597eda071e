import type { VNode } from "preact";
import type { LinkLineFragment, PageDotFragment } from "../../operations/generated/graphql.ts";
import { isInferredLink } from "../kinds.ts";

interface Props {
  links: LinkLineFragment[];
  ends: [PageDotFragment, PageDotFragment];
}

/** Each link between two pages as a sentence from its source to its target, such as "Ann reports to Tobias". */
export function Relations({ links, ends }: Props): VNode {
  return (
    <>
      {links.map((link) => (
        <p key={link.guid} class="relation">
          {sentenceOf(link, ends)}
          {isInferredLink(link, ends) && " (inferred)"}
        </p>
      ))}
    </>
  );
}

function sentenceOf({ label, isDirectional, sourcePageGuid }: LinkLineFragment, ends: Props["ends"]): VNode {
  const [source, target] = sourcePageGuid === ends[0].guid ? ends : [ends[1], ends[0]];
  const words = <em>{label.replaceAll("_", " ").toLowerCase()}</em>;
  // "Met with" makes a sentence from either end, where "related" makes none.
  return isDirectional || / (with|to)$/i.test(label) ? (
    <>
      {source.name} {words} {target.name}
    </>
  ) : (
    <>
      {ends[0].name} and {ends[1].name}: {words}
    </>
  );
}
