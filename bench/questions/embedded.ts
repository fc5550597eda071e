import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "../support/server.ts";

/** Waits until every note has its vectors. */
export async function untilEmbedded(gateway: Server): Promise<void> {
  type Data = { wikiAsk: { isByMeaning: boolean } };
  const query = '{ wikiAsk(question: "Is it ready?", maxChars: 200) { isByMeaning } }';
  while (!(await gateway.data<Data>({ query })).wikiAsk.isByMeaning) {
    if (gateway.log.includes("the model failed")) throw new Error(gateway.log);
    await sleep(2000);
  }
}
