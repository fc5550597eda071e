import type { Mirror } from "../../mirror/mirror.ts";
import type { Home } from "../../mirror/mirrors.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import type { Run } from "../run.ts";
import { Freshness, type Horizon } from "./freshness.ts";
import { Listing } from "./listing.ts";
import { NoteSync } from "./note-sync.ts";
import type { Answer, Ask, Client } from "./rest/client.ts";
import { type Call, type WorkspaceRoutes, workspaceRoutes } from "./rest/routes.ts";
import type { TiroSettings } from "./settings.ts";
import { Sync } from "./sync.ts";
import type { Upstream } from "./upstream.ts";
import { PageWriter } from "./write/pages.ts";

/** One mirror of one workspace through one key, and all that keeps it true. It lives until the mirror is retired. */
export class TiroWiki implements Upstream {
  readonly guid: string;
  readonly client: Client;
  readonly settings: TiroSettings;
  readonly home: Home;
  readonly routes: WorkspaceRoutes;
  readonly mirror: Mirror;
  readonly writer: PageWriter;
  readonly freshness: Freshness;
  readonly listing: Listing;
  readonly notes: NoteSync;
  readonly sync: Sync;

  constructor(guid: string, client: Client, settings: TiroSettings, home: Home) {
    this.guid = guid;
    this.client = client;
    this.settings = settings;
    this.home = home;
    this.routes = workspaceRoutes(guid);
    this.mirror = settings.mirrors.open(home);
    this.writer = new PageWriter(this.mirror, guid);
    this.freshness = new Freshness(this);
    this.listing = new Listing(this, (stamp) => this.freshness.vouch(stamp));
    this.notes = new NoteSync(this);
    this.sync = new Sync(this, this.listing, this.notes);
  }

  /** Readies the mirror for a run, and tells how old what it reads there may be. */
  admit(run: Run): Maybe<Horizon> {
    if (this.settings.sync === "start") this.sync.start();
    return after(this.freshness.admit(run), (horizon) => {
      if (horizon.standing !== "checked") return horizon;
      return after(this.listing.confirm(run, horizon.rows), () => {
        this.sync.wake();
        return horizon;
      });
    });
  }

  async send<Data>(call: Call<Data>, ask: Ask): Promise<Answer<Data>> {
    try {
      const answer = await this.client.get(call, ask);
      ask.payer.signal.throwIfAborted();
      this.freshness.noteAnswer(answer);
      return answer;
    } catch (error) {
      this.freshness.noteFailure(error);
      throw error;
    }
  }
}
