import { checkPeriod, trendsOf, type WikiTrend } from "../wiki/trending.ts";
import { Bounded, filterText, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 10);

const WikiTrendRef = builder.objectRef<WikiTrend>("WikiTrend").implement({
  description: "A page that comes up more than it did.",
  fields: (t) => ({
    page: t.expose("page", { type: WikiPageRef, description: "The page." }),
    count: t.exposeInt("count", { description: "How many notes mention it in the period." }),
    countBefore: t.exposeInt("countBefore", { description: "The same, in the equally long period before." }),
  }),
});

builder.objectField(WorkspaceRef, "trending", (t) =>
  t.field({
    type: [WikiTrendRef],
    nullable: true,
    description: `The pages that are rising, by (count - countBefore) / sqrt(countBefore + 1). Undated mentions do not count. ${WHOLE}`,
    args: {
      since: t.arg({ type: "DateTime", description: "When the period begins. By default 30 days before until." }),
      until: t.arg({
        type: "DateTime",
        description: "When it ends. By default just past the latest dated mention that is not in the future.",
      }),
      subtype: t.arg.string({ description: "Only pages of this entitySubtype, such as PERSON, in any case." }),
      first: t.arg.int(FIRST.options("The most pages to return.")),
    },
    resolve: (workspace, args) => {
      const [period, first] = [
        { since: args.since ?? undefined, until: args.until ?? undefined },
        FIRST.read(args.first),
      ];
      checkPeriod(period);
      return workspace.whole((wiki) => trendsOf(wiki, period, filterText(args.subtype), first));
    },
  }),
);
