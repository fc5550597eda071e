// The types refer to one another in circles. Each is named here and built in its own file.
import type { Link } from "../wiki/links.ts";
import type { Quote } from "../wiki/mentions.ts";
import type { Page } from "../wiki/page.ts";
import type { Slice } from "../wiki/slices.ts";
import type { Workspace } from "../wiki/workspace.ts";
import { builder } from "./builder.ts";

export const WorkspaceRef = builder.objectRef<Workspace>("Workspace");
export const WikiPageRef = builder.objectRef<Page>("WikiPage");
export const EdgeRef = builder.objectRef<Link>("Edge");
export const MentionRef = builder.objectRef<Quote>("Mention");
export const WikiNoteRef = builder.objectRef<Quote>("WikiNote");
export const WikiGraphRef = builder.objectRef<Slice>("WikiGraph");
