import { isEmpty } from "../mirror/period.ts";
import { badInput } from "../primitives/bad-input.ts";
import { trendsOf, type WikiTrend } from "../wiki/trending.ts";
import { Bounded, filterText, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

const DAYS = new Bounded("days", 30, 3660);
const FIRST = new Bounded("first", 10);

const WikiTrendRef = builder.objectRef<WikiTrend>("WikiTrend").implement({
  description: "A page that comes up more than it did.",
  fields: (t) => ({
    page: t.expose("page", { type: WikiPageRef, description: "The page." }),
    count: t.exposeInt("count", { description: "How many notes or meetings mention it in the period." }),
    countBefore: t.exposeInt("countBefore", { description: "The same, in the equally long period before." }),
  }),
});

builder.objectField(WorkspaceRef, "trending", (t) =>
  t.field({
    type: [WikiTrendRef],
    nullable: true,
    description: `The pages that are rising, by (count - countBefore) / sqrt(countBefore + 1). Undated mentions do not count, and attendees who have no file come last. ${WHOLE}`,
    args: {
      since: t.arg({ type: "DateTime", description: "When the period begins. By default, days before until." }),
      until: t.arg({
        type: "DateTime",
        description: "When it ends. By default just past the latest dated mention that is not in the future.",
      }),
      days: t.arg.int(DAYS.options("The length of a period that has no since.")),
      subtype: t.arg.string({ description: "Only pages of this entitySubtype, such as PERSON, in any case." }),
      first: t.arg.int(FIRST.options("The most pages to return.")),
    },
    resolve: (workspace, args) => {
      const period = { since: args.since ?? undefined, until: args.until ?? undefined };
      const [days, first] = [DAYS.read(args.days), FIRST.read(args.first)];
      if (isEmpty(period)) throw badInput("since", "must be before until.");
      return workspace.whole((wiki) => trendsOf(wiki, { ...period, days, subtype: filterText(args.subtype) }, first));
    },
  }),
);
