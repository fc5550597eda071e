import { TypeInfo, visit, visitWithTypeInfo } from "graphql";
import { snakeCase } from "../../mcp/tool.ts";
import type { PersistedOperation } from "../../operations/operation.ts";
import { Registry } from "../../operations/registry.ts";
import { schema } from "../../schema/schema.ts";
import type { RouteName } from "../../sources/tiro/rest/routes.ts";
import type { Finding } from "./finding.ts";

/** A route, or something about one that is inferred on its own. */
export type Subject = RouteName | "graph/seed?folderId" | "notes?folderId" | "note tie" | "speakers";
export type Findings = Partial<Record<Subject, Finding>>;

export const FIELDS: Record<Subject, string[]> = {
  workspaces: ["Query.workspaces", "Query.workspace"],
  "workspaces/me": ["Query.workspace(without a guid)"],
  folders: ["Workspace.folders", "Workspace.graph(folderId)"],
  pages: [
    "Workspace.search",
    "Workspace.pages",
    "Workspace.page(name)",
    "Workspace.path",
    "Workspace.sharedNotes",
    "Workspace.wikiGate",
  ],
  "pages/{guid}": [
    "Workspace.page(guid)",
    "WikiPage.aliases",
    "WikiPage.links",
    "WikiPage.description",
    "Workspace.path",
  ],
  "pages/{guid}/mentions": ["WikiPage.mentions", "Workspace.sharedNotes"],
  "graph/seed": ["Workspace.graph(SEED)"],
  "graph/seed?folderId": ["Workspace.graph(folderId)"],
  "graph/expand": ["Workspace.graph(EXPAND)"],
  "graph/around": ["Workspace.graph(AROUND)", "WikiPage.neighborhood"],
  "graph/links": ["Workspace.graph(LINKS)"],
  notes: ["Workspace.notes", "WikiNote.url", "WikiNote.participants"],
  "notes?folderId": ["Workspace.notes(folderId)", "Workspace.passages(folderId)", "Workspace.ask(folderId)"],
  "notes/{guid}/paragraphs": ["Workspace.passages", "WikiNote.passages"],
  "notes/{guid}/summaries": ["Workspace.meetings", "WikiPassage.owners"],
  "notes/{guid}/summaries/{id}": ["Workspace.meetings", "WikiPassage.owners"],
  "note tie": ["WikiMention.note", "WikiMention.passage"],
  speakers: ["WikiPassage.speaker", "WikiPassage.speakerName"],
};

/** Gives the built-in tools that select any of a subject's fields. */
export function createToolFinder(): (subject: Subject) => string[] {
  const tools = new Registry([], schema).operations.map((operation) => ({
    name: snakeCase(operation.definition.name?.value ?? ""),
    fields: fieldsIn(operation),
  }));
  return (subject) => {
    const wanted = FIELDS[subject].map((field) => field.replace(/\(.*/, ""));
    return tools.filter(({ fields }) => wanted.some((field) => fields.has(field))).map(({ name }) => name);
  };
}

function fieldsIn({ document }: PersistedOperation): Set<string> {
  const fields = new Set<string>();
  const typeInfo = new TypeInfo(schema);
  visit(
    document,
    visitWithTypeInfo(typeInfo, { Field: ({ name }) => void fields.add(`${typeInfo.getParentType()}.${name.value}`) }),
  );
  return fields;
}
