import type { Mirror } from "../../mirror/mirror.ts";
import type { Home } from "../../mirror/mirrors.ts";
import { now } from "../../primitives/clock.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import type { MirrorUse, Run } from "../run.ts";
import { Freshness, type Terms } from "./freshness.ts";
import { NoteFetcher } from "./notes/fetcher.ts";
import { NoteList } from "./notes/list.ts";
import { waitBriefly } from "./patience.ts";
import type { Answer, Ask, Client } from "./rest/client.ts";
import { type Call, type WorkspaceRoutes, workspaceRoutes } from "./rest/routes.ts";
import type { TiroSettings } from "./settings.ts";
import type { SharedMirror } from "./shared/shared-mirror.ts";
import { Sync } from "./sync/sync.ts";
import { PageWriter } from "./write/pages.ts";

/** One mirror of one workspace through one key, and all that keeps it true. It lives until the mirror is retired. */
export class TiroWiki implements MirrorUse {
  readonly guid: string;
  readonly client: Client;
  readonly settings: TiroSettings;
  readonly home: Home;
  readonly routes: WorkspaceRoutes;
  readonly mirror: Mirror;
  readonly writer: PageWriter;
  readonly noteList: NoteList;
  readonly paragraphs: NoteFetcher;
  readonly summaries: NoteFetcher;
  readonly freshness: Freshness;
  readonly sync: Sync;
  /** Present where replicas share one sync. */
  readonly shared: SharedMirror | undefined;
  #isNew = true;

  constructor(guid: string, client: Client, settings: TiroSettings, home: Home) {
    this.guid = guid;
    this.client = client;
    this.settings = settings;
    this.home = home;
    this.routes = workspaceRoutes(guid);
    this.mirror = settings.mirrors.open(home);
    this.writer = new PageWriter(this.mirror, guid);
    this.noteList = new NoteList(this);
    this.paragraphs = new NoteFetcher(this, "paragraphs");
    this.summaries = new NoteFetcher(this, "summary");
    this.freshness = new Freshness(this);
    this.sync = new Sync(this);
    this.shared = home.isOutgrown ? undefined : settings.share?.(this);
  }

  /** When the last whole listing of the pages began. 0 is never. */
  get pagesListedAt(): number {
    return this.mirror.state<number>("listedAt") ?? 0;
  }

  readonly isCurrent = (): boolean => this.freshness.isCheckedSince(now() - this.settings.ttl.reply);

  /** Readies the mirror for a run. */
  admit(run: Run): Maybe<Terms> {
    // The file is first read within a run, which is made again if the file turns out to be damaged.
    if (this.#isNew) {
      this.#isNew = false;
      this.freshness.distrustFuture();
      if (this.settings.sync === "start") this.sync.start();
    }
    return after(this.freshness.admit(run), (terms) =>
      terms.standing === "checked" ? after(this.#prepare(run), () => terms) : terms,
    );
  }

  /** Calls a wiki route, and takes note of what its outcome says about the key and the gate. */
  async send<Data>(call: Call<Data>, ask: Ask): Promise<Answer<Data>> {
    try {
      const answer = await this.client.get(call, ask);
      ask.requester.signal.throwIfAborted();
      this.freshness.noteAnswer(answer);
      this.shared?.join();
      return answer;
    } catch (error) {
      this.freshness.noteFailure(error);
      throw error;
    }
  }

  /** A replica that has just joined would otherwise ask Tiro for what it is about to get from the others. */
  #prepare(run: Run): Maybe<void> {
    const joining = this.shared?.joining;
    return after(joining && waitBriefly(joining, run.signal), () => this.sync.noteUse(run));
  }
}
