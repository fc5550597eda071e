import type { ChangeFilter } from "../mirror/changes.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { Mention } from "../mirror/model.ts";
import { listenTo } from "./watch.ts";
import type { Wiki } from "./wiki.ts";
import type { Workspace } from "./workspace.ts";

const MAX_ITEMS = 200;
/** Of an event's calls, this many are left for what its subscriber selects. */
const CALLS_KEPT_BACK = 50;
/** Under `--fresh 0` there would be no pause between tries. */
const LEAST_RETRY_MS = 1000;

/** One batch of changes. It refers to no run, so an event that has to be run again gives the same. */
export interface Change {
  pages: string[];
  removedPages: string[];
  mentions: Mention[];
  notes: string[];
  removedNotes: string[];
  isTruncated: boolean;
}

/** That a subscriber's workspace may have changed. */
export interface Notice {
  workspace: string;
  /** What has changed since the last notice was read, or null where that is nothing to this subscriber. */
  read(wiki: Wiki): Promise<Change | null>;
}

/** Gives notices until it is returned, and throws when Tiro refuses the key or closes the wiki. */
export async function subscribe(
  workspace: Workspace,
  pages: string[] | undefined,
): Promise<AsyncIterableIterator<Notice>> {
  const place = await workspace.wiki((wiki) => wiki.ensure({ kind: "access" }, () => new Place(wiki.mirror, pages)));
  const { guid } = workspace;
  let state: "idle" | "changed" | "over" | { error: unknown } = "idle";
  let wake = (): void => {};
  const become = (next: typeof state): void => {
    if (state === "idle" || state === "changed") state = next;
    wake();
  };
  const leave = listenTo(workspace.source, guid, workspace.run.limits, {
    notify: () => become("changed"),
    fail: (error) => become({ error }),
  });
  let retry: NodeJS.Timeout | undefined;
  const retryMs = Math.max(workspace.run.limits.freshMs, LEAST_RETRY_MS);
  /** Mentions that are owed do not wait for the next change. */
  const planRetry = (): void => {
    clearTimeout(retry);
    if (place.owesMentions && state !== "over") retry = setTimeout(become, retryMs, "changed").unref();
  };

  const notices: AsyncIterableIterator<Notice> = {
    [Symbol.asyncIterator]: () => notices,
    next: async () => {
      while (state === "idle") {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      if (state === "over") return { done: true, value: undefined };
      if (state !== "changed") throw state.error;
      state = "idle";
      let change: Promise<Change | null> | undefined;
      const read: Notice["read"] = (wiki) => {
        change ??= place.advance(wiki).finally(planRetry);
        return change;
      };
      return { value: { workspace: guid, read } };
    },
    return: async () => {
      leave();
      clearTimeout(retry);
      become("over");
      return { done: true, value: undefined };
    },
  };
  return notices;
}

/** How far one subscriber has been told. */
class Place {
  readonly #pages: string[] | undefined;
  #mirror: Mirror;
  #revision: number;
  /** Tiro's times have whole seconds. */
  #since = Math.floor(Date.now() / 1000) * 1000;
  #toldAt = this.#since;
  /** Pages whose new mentions could not be read, each with the revision that the subscriber has them up to. */
  readonly #owed = new Map<string, number>();

  constructor(mirror: Mirror, pages: string[] | undefined) {
    this.#mirror = mirror;
    this.#revision = mirror.revision;
    this.#pages = pages;
  }

  get owesMentions(): boolean {
    return this.#owed.size > 0;
  }

  async advance(wiki: Wiki): Promise<Change | null> {
    const { mirror } = wiki;
    if (mirror !== this.#mirror) {
      // The mirror was given up and filled anew, so only dates can say what is new.
      [this.#mirror, this.#revision, this.#since] = [mirror, 0, this.#toldAt];
      this.#owed.clear();
    }
    const filter: ChangeFilter = {
      revision: this.#revision,
      since: this.#since,
      pages: this.#pages,
      limit: MAX_ITEMS + 1,
    };
    await this.#loadMentions(wiki, [...this.#owed.keys(), ...mirror.changes.pages(filter).slice(0, MAX_ITEMS)]);

    // From here on nothing waits, so all of it is of one revision.
    const pages = mirror.changes.pages(filter);
    const lists = {
      pages,
      removedPages: mirror.changes.removedPages(filter),
      mentions: this.#takeMentions(wiki, pages, filter),
      notes: mirror.changes.notes(filter),
      removedNotes: mirror.changes.removedNotes(filter),
    };
    [this.#revision, this.#toldAt] = [mirror.revision, Date.now()];

    if (Object.values(lists).every(({ length }) => length === 0)) return null;
    return {
      pages: pages.slice(0, MAX_ITEMS),
      removedPages: lists.removedPages.slice(0, MAX_ITEMS),
      mentions: lists.mentions.slice(0, MAX_ITEMS),
      notes: lists.notes.slice(0, MAX_ITEMS),
      removedNotes: lists.removedNotes.slice(0, MAX_ITEMS),
      isTruncated: Object.values(lists).some(({ length }) => length > MAX_ITEMS),
    };
  }

  /** The new mentions of `pages`, and those that were owed. Those that may not be served now are owed in turn. */
  #takeMentions(wiki: Wiki, pages: string[], filter: ChangeFilter): Mention[] {
    const { changes } = wiki.mirror;
    const isRead = (page: string): boolean => wiki.reader.has({ kind: "mentions", page });
    const changed = pages.filter((guid) => !this.#owed.has(guid));
    const mentions = changes.mentions({ ...filter, pages: changed.filter(isRead) });
    const owed = [...this.#owed].flatMap(([guid, revision]) => {
      if (!isRead(guid) && wiki.mirror.pages.get(guid)) return [];
      this.#owed.delete(guid);
      return changes.mentions({ ...filter, revision, pages: [guid] });
    });
    for (const guid of changed) if (!isRead(guid)) this.#owed.set(guid, filter.revision);
    return [...mentions, ...owed];
  }

  async #loadMentions({ reader, workspace }: Wiki, guids: string[]): Promise<void> {
    const needs = [...new Set(guids)].map((page) => ({ kind: "mentions", page }) as const);
    const affordable = needs
      .filter((need) => !reader.has(need))
      .slice(0, Math.max(1, workspace.run.callsLeft - CALLS_KEPT_BACK));
    await Promise.allSettled(affordable.map(async (need) => reader.ensure(need)));
  }
}
