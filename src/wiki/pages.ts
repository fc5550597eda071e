import type { List } from "../mirror/list.ts";
import type { PageOrder } from "../mirror/model.ts";
import type { PageFilter } from "../mirror/pages.ts";
import { after } from "../primitives/maybe.ts";
import type { Wiki } from "./wiki.ts";

/** The guids of the pages that pass the filter. */
export function listPages({ reader, mirror }: Wiki, filter: PageFilter, orderBy: PageOrder | undefined): List<string> {
  if (!orderBy && reader.remote) return reader.remote.pagesInOrder(filter);
  return {
    read: (cursor, limit) =>
      after(reader.loadRows(filter), (loaded) => mirror.pages.list(loaded, orderBy).read(cursor, limit)),
    count: () => after(reader.loadRows(filter), (loaded) => mirror.pages.list(loaded).count()),
  };
}
