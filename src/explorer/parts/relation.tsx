import type { VNode } from "preact";
import type { LinkLineFragment, PageDotFragment } from "../../operations/generated/graphql.ts";

interface Props {
  links: LinkLineFragment[];
  ends: [PageDotFragment, PageDotFragment];
}

/** Each link between two pages as a sentence from its source to its target, such as "Ann reports to Tobias". */
export function Relations({ links, ends }: Props): VNode {
  return (
    <>
      {links.map(({ guid, label, isDirectional, sourcePageGuid }) => {
        const [source, target] = sourcePageGuid === ends[0].guid ? ends : [ends[1], ends[0]];
        const words = <em>{label.replaceAll("_", " ").toLowerCase()}</em>;
        // "Met with" makes a sentence from either end, where "related" makes none.
        return isDirectional || / (with|to)$/i.test(label) ? (
          <p key={guid} class="relation">
            {source.name} {words} {target.name}
          </p>
        ) : (
          <p key={guid} class="relation">
            {ends[0].name} and {ends[1].name}: {words}
          </p>
        );
      })}
    </>
  );
}
