// The types refer to one another in circles. Each is named here and built in its own file.
import type { WikiLink } from "../wiki/links.ts";
import type { WikiMention } from "../wiki/mentions.ts";
import type { WikiNote } from "../wiki/notes.ts";
import type { WikiPageCount, WikiPassage } from "../wiki/passages.ts";
import type { Slice } from "../wiki/slices.ts";
import type { Page } from "../wiki/wiki.ts";
import type { Workspace } from "../wiki/workspace.ts";
import { builder } from "./builder.ts";

export const WorkspaceRef = builder.objectRef<Workspace>("Workspace");
export const WikiPageRef = builder.objectRef<Page>("WikiPage");
export const EdgeRef = builder.objectRef<WikiLink>("Edge");
export const MentionRef = builder.objectRef<WikiMention>("Mention");
export const WikiNoteRef = builder.objectRef<WikiNote>("WikiNote");
export const WikiPassageRef = builder.objectRef<WikiPassage>("WikiPassage");
export const WikiPageCountRef = builder.objectRef<WikiPageCount>("WikiPageCount");
export const WikiGraphRef = builder.objectRef<Slice>("WikiGraph");
