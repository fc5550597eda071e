// The commands `history` and `digest`. Each prints all that its tool would give a stretch at a time.
import type { GraphQLFormattedError } from "graphql";
import type { Settings } from "../config/settings.ts";
import { isWikiError } from "../errors.ts";
import type {
  GetWikiDigestQuery,
  GetWikiHistoryQuery,
  LineFragment,
  MeetingRefFragment,
} from "../operations/generated/graphql.ts";
import { Registry } from "../operations/registry.ts";
import { formatTime } from "../primitives/time.ts";
import { schema } from "../schema/schema.ts";
import { withCacheFolder } from "./data-folder.ts";
import type { Flags } from "./flags.ts";
import { createLog } from "./log.ts";
import { persistedQuery, withOperations } from "./operations.ts";
import { readWhen } from "./period.ts";
import { settingsFrom } from "./settings.ts";
import { addressOf, printJson, printLines, printRemarks } from "./terminal.ts";

interface Meetings<Meeting> {
  content: Meeting[];
  nextCursor?: string | null;
  caveats: { message: string }[];
}

type Quotes = { content: (LineFragment & { isInferred?: boolean; owners?: string[] })[]; totalCount?: number | null };
type Reply<Data> = { data?: Data; errors: readonly GraphQLFormattedError[] };
/** Runs a tool's query, with the command's period and workspace. */
type Ask = <Data>(name: string, variables: object) => Promise<Reply<Data>>;

export async function history(words: string[], flags: Flags): Promise<void> {
  const topic = words.join(" ");
  await withTools(flags, async (ask, settings) => {
    const read = (sought: object, cursor?: string): Promise<Reply<GetWikiHistoryQuery>> =>
      ask<GetWikiHistoryQuery>("GetWikiHistory", { ...sought, cursor });
    const ofPage = await read({ about: [topic] });
    const isNoPage = ofPage.errors.some((error) => isWikiError(error, "NOT_FOUND"));
    const sought = isNoPage ? { text: topic } : { about: [topic] };
    const first = report(isNoPage ? await read(sought) : ofPage)?.workspace?.meetings;
    const meetings = await toEnd(first, async (cursor) => report(await read(sought, cursor))?.workspace?.meetings);
    if (!meetings) return;
    if (flags.json) return printJson(meetings);
    const lines = meetings.content.flatMap((meeting) => {
      const quote = quoter(meeting, settings);
      const decided = quote("Decided", meeting.decisions);
      return [
        "",
        headingOf(meeting),
        ...(decided.length > 0 ? decided : quote("", meeting.said)),
        ...quote("Open", meeting.openTasks),
        ...quote("Done", meeting.doneTasks),
      ];
    });
    print(lines, meetings, `No meeting has ${JSON.stringify(topic)}.`);
  });
}

export async function digest(flags: Flags): Promise<void> {
  await withTools(flags, async (ask, settings) => {
    const read = async (variables: object): Promise<GetWikiDigestQuery["content"]> =>
      report(await ask<GetWikiDigestQuery>("GetWikiDigest", variables))?.content ?? [];
    const workspaces = (await read({})).filter((workspace) => workspace !== null);
    for (const workspace of workspaces) {
      const { workspaceGuid } = workspace;
      workspace.meetings = await toEnd(
        workspace.meetings,
        async (cursor) => (await read({ workspaceGuid, cursor }))[0]?.meetings,
      );
    }
    if (flags.json) return printJson({ content: workspaces });
    for (const { name, meetings } of workspaces) {
      const lines = (meetings?.content ?? []).flatMap((meeting) => {
        const quote = quoter(meeting, settings);
        return [
          "",
          headingOf(meeting) + (workspaces.length > 1 ? `  (${name})` : ""),
          `  ${addressOf(meeting.note, settings)}`,
          ...listed("With", meeting.participants),
          ...listed(
            "About",
            meeting.topics.map(({ page }) => page),
          ),
          ...quote("Decided", meeting.decisions),
          ...quote("Open", meeting.openTasks),
        ];
      });
      if (meetings) print(lines, meetings, `${name} has no meeting in that period.`);
    }
  });
}

async function withTools(flags: Flags, work: (ask: Ask, settings: Settings) => Promise<void>): Promise<void> {
  const settings = withCacheFolder(settingsFrom(flags, { log: await createLog(flags, "warn"), watch: false }), flags);
  const [since, until] = (["since", "until"] as const)
    .map((flag) => readWhen(`--${flag}`, flags[flag], settings))
    .map((when) => (typeof when === "number" ? formatTime(when) : when));
  const persisted = new Registry([], schema);
  await withOperations(settings, persisted, (run) => {
    const ask: Ask = async <Data>(name: string, own: object) => {
      const variables = { since, until, workspaceGuid: flags.workspace, ...own };
      const { data, errors = [] } = await run({ query: "", ...persistedQuery(persisted, name), variables });
      return { data: (data ?? undefined) as Data | undefined, errors };
    };
    return work(ask, settings);
  });
}

/** Says what failed, and gives the rest. */
function report<Data>({ data, errors }: Reply<Data>): Data | undefined {
  printRemarks([...new Set(errors.map(({ message }) => message))]);
  if (errors.length > 0) process.exitCode = 1;
  return data;
}

async function toEnd<List extends Meetings<unknown>>(
  list: List | null | undefined,
  next: (cursor: string) => Promise<List | null | undefined>,
): Promise<List | null> {
  const rest = list?.nextCursor ? await toEnd(await next(list.nextCursor), next) : null;
  return list && rest ? { ...rest, content: [...list.content, ...rest.content] } : (list ?? null);
}

function headingOf({ day, title }: MeetingRefFragment): string {
  if (day && title?.startsWith(day)) return title;
  return [day ?? "Undated", title].filter(Boolean).join("  ");
}

function listed(label: string, things: { name: string }[]): string[] {
  return things.length > 0 ? [`  ${label}: ${things.map(({ name }) => name).join(", ")}`] : [];
}

/** Each quote stands under its place. */
function quoter({ note }: MeetingRefFragment, settings: Settings): (label: string, quotes?: Quotes | null) => string[] {
  return (label, quotes) => {
    const { content = [], totalCount } = quotes ?? {};
    const lines = content.flatMap(({ text, speakerName, line, note: { path }, isInferred, owners = [] }) => {
      // In a file, a turn's own text opens with its speaker.
      const who = speakerName && !path ? `${speakerName}: ` : "";
      const remarks = [label, owners.join(", "), isInferred && "inferred"].filter(Boolean);
      return [
        `  ${[addressOf({ ...note, path, line }, settings), remarks.join(", ")].join("  ").trimEnd()}`,
        `    ${who}${text}`,
      ];
    });
    const more = (totalCount ?? 0) - content.length;
    return more > 0 ? [...lines, `  and ${more} more`] : lines;
  };
}

function print(lines: string[], { caveats }: Meetings<unknown>, nothing: string): void {
  printLines(lines.length > 0 ? [...lines.slice(1), ""] : []);
  printRemarks([...(lines.length === 0 ? [nothing] : []), ...caveats.map(({ message }) => message)]);
}
