import DataLoader from "dataloader";
import type { Holder } from "../../../mirror/tiro/reads.ts";
import { unlessNotFound } from "../../not-found.ts";
import type { TiroReader } from "../reader.ts";
import { eachSettlingAlone } from "./pages.ts";

/** By a passage's id. The passage may have changed or gone once its load is done. */
export type TextLoader = DataLoader<number, void>;

/** Confirms passages by reading again what holds their text. One read serves all the passages that it holds. */
export function createTextLoader(reader: TiroReader): TextLoader {
  const { wiki, run, mirror } = reader;
  const reads = new Map<string, Promise<void>>();
  const keyOf = ({ kind, guid }: Holder): string => `${kind} ${guid}`;

  function read(holder: Holder): Promise<void> {
    const reading = reads.get(keyOf(holder)) ?? fetch(holder);
    reads.set(keyOf(holder), reading);
    return reading;
  }

  async function fetch({ kind, guid }: Holder): Promise<void> {
    try {
      if (kind === "page") await reader.ensure({ kind: "mentions", page: guid });
      else await (kind === "note" ? wiki.paragraphs : wiki.summaries).read(guid, { requester: run });
    } catch (error) {
      // A page that is gone has taken its mentions with it.
      unlessNotFound(error);
    }
  }

  /** Goes on to the next holder where one fails, or no longer has the text that another still does. */
  async function confirm(passage: number): Promise<void> {
    const tried = new Set<string>();
    let failure: unknown;
    while (!reader.has({ kind: "text", passage })) {
      const holders = mirror.reads.holdersOf(passage).filter((holder) => !tried.has(keyOf(holder)));
      const next = holders.find((holder) => reads.has(keyOf(holder))) ?? holders[0];
      if (!next && failure) throw failure;
      if (!next) return;
      tried.add(keyOf(next));
      await read(next).catch((error) => {
        failure ??= error;
      });
    }
  }

  return new DataLoader(async (passages) => eachSettlingAlone(passages.map(confirm)), { cache: false });
}
