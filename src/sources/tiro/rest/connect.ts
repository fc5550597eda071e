import type { Settings } from "../../../config/settings.ts";
import { TiroHttp } from "./http.ts";
import type { Transport } from "./transport.ts";
import { LocalWindow, type Window } from "./window.ts";

/** The connections that all keys share: to Tiro, and to Redis where replicas share a budget. */
export interface Connections {
  transport(key: string): Transport;
  windowFor(key: string): Window;
  close(): Promise<void>;
}

export async function connect(settings: Settings): Promise<Connections> {
  const { redisUrl, log } = settings;
  const http = new TiroHttp(settings);
  const redis = redisUrl ? await (await import("./redis-window.ts")).RedisWindows.connect(redisUrl, log) : undefined;
  return {
    transport: (key) => http.transport(key),
    windowFor: (key) => redis?.windowFor(key) ?? new LocalWindow(),
    close: async () => {
      redis?.close();
      await http.close();
    },
  };
}
