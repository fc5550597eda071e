import { labelOf } from "../wiki/links.ts";
import { Bounded, filterText, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { EdgeRef, WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 50);

const WikiLanguageRef = builder.enumType("WikiLanguage", {
  description: "A language in which Tiro labels links.",
  values: { EN: { description: "English." }, KO: { description: "Korean." } } as const,
});

EdgeRef.implement({
  description: "A typed relationship between two pages.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ wiki, link }) => globalId("Edge", wiki.workspace.guid, link.guid),
    }),
    guid: t.id({ description: "The source's own id for the link.", resolve: ({ link }) => link.guid }),
    type: t.string({ description: "Such as works_at. The vocabulary is open.", resolve: ({ link }) => link.type }),
    label: t.string({
      description: "The type in words. Falls back to the other language, then to type.",
      args: { language: t.arg({ type: WikiLanguageRef, defaultValue: "EN", description: "The language to prefer." }) },
      resolve: ({ link }, { language }) => labelOf(link, language ?? "EN"),
    }),
    isDirectional: t.boolean({
      description: "It reads from source to target only, as works_at does.",
      resolve: ({ link }) => link.isDirectional,
    }),
    sourcePageGuid: t.id({
      description: "The guid of the page it starts at.",
      resolve: ({ link }) => link.source,
    }),
    targetPageGuid: t.id({
      description: "The guid of the page it leads to.",
      resolve: ({ link }) => link.target,
    }),
    source: t.field({
      type: WikiPageRef,
      nullable: true,
      description: "The page it starts at.",
      resolve: ({ wiki, link }) => wiki.page(link.source, link.target),
    }),
    target: t.field({
      type: WikiPageRef,
      nullable: true,
      description: "The page it leads to.",
      resolve: ({ wiki, link }) => wiki.page(link.target, link.source),
    }),
  }),
});

const WikiGraphLinkConnectionRef = plainConnection(EdgeRef, "links", "WikiGraphLink");

builder.objectField(WorkspaceRef, "links", (t) =>
  t.field({
    type: WikiGraphLinkConnectionRef,
    nullable: true,
    description: `Every link of the wiki, once, in a stable order. ${WHOLE}`,
    args: {
      type: t.arg.string({ description: "Only links of this type, such as works_at." }),
      first: t.arg.int(FIRST.options("The most links to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (workspace, args, _, info) => {
      const type = filterText(args.type);
      const paging = {
        scope: ["all links", workspace.guid, type],
        first: FIRST.read(args.first),
        cursor: args.after,
        info,
      };
      return workspace.whole((wiki) => connect(wiki.mirror.links.all(type), paging, (link) => ({ wiki, link })));
    },
  }),
);
