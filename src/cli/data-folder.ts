import envPaths from "env-paths";
import { type Settings, servesSample } from "../config/settings.ts";
import { DataFolder } from "../mirror/storage/data-folder.ts";
import type { Flags } from "./flags.ts";

/** For a command whose every launch is a new process: its mirrors lie in the user's cache folder unless it says otherwise. */
export function withCacheFolder(settings: Settings, flags: Flags): Settings {
  if (flags.data !== undefined || servesSample(settings)) return settings;
  const dataDir = envPaths("tiro-graph", { suffix: "" }).cache;
  try {
    new DataFolder(dataDir);
    return { ...settings, dataDir };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    settings.log.warn(
      { code },
      `The cache folder ${dataDir} cannot be written (${code}), so each launch starts from nothing`,
    );
    return settings;
  }
}
