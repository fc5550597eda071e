import type { Folder } from "../../mirror/model.ts";
import type { Call } from "../../sources/tiro/rest/routes.ts";
import type { Transport } from "../../sources/tiro/rest/transport.ts";
import { attempt, type Finding } from "./finding.ts";

/** An unknown folder shows whether a route ignores `folderId`. Where Tiro refuses one, a real one shows that it takes any. */
export async function examineFolderFilter<Data>(
  source: Transport,
  folders: Folder[],
  callFor: (folderId: number) => Call<Data>,
  itemsOf: (data: Data) => unknown[],
): Promise<Finding> {
  const unknownId = folders.reduce((highest, { id }) => Math.max(highest, id), 0) + 1_000_003;
  const unknown = await attempt(
    source,
    callFor(unknownId),
    (data) => itemsOf(data).length > 0 && "folderId is ignored: an unknown folder was not empty",
  );
  if (![400, 403, 404].includes(unknown.status ?? 0)) return unknown;
  return folders[0] ? attempt(source, callFor(folders[0].id)) : { verdict: "skipped", note: "no folder to try it on" };
}
