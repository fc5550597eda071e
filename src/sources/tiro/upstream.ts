import type { Mirror } from "../../mirror/mirror.ts";
import type { Home } from "../../mirror/mirrors.ts";
import type { Answer, Ask, Client } from "./rest/client.ts";
import type { Call, WorkspaceRoutes } from "./rest/routes.ts";
import type { TiroSettings } from "./settings.ts";
import type { PageWriter } from "./write/pages.ts";

/** What it takes to fetch from one workspace into its mirror. */
export interface Upstream {
  readonly guid: string;
  readonly client: Client;
  readonly settings: TiroSettings;
  readonly routes: WorkspaceRoutes;
  readonly home: Home;
  readonly mirror: Mirror;
  readonly writer: PageWriter;
  /** Calls a wiki route, and takes note of what its outcome says about the key and the gate. */
  send<Data>(call: Call<Data>, ask: Ask): Promise<Answer<Data>>;
}
