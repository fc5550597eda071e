import type { Settings } from "../../config/settings.ts";
import { Embedder } from "./embedder.ts";
import { Indexer } from "./indexer.ts";

export async function openIndexer(
  name: string,
  { embeddingsUrl, embeddingsApiKey, proxy, log }: Settings,
): Promise<Indexer> {
  const model =
    embeddingsUrl === undefined
      ? new (await import("./local.ts")).LocalModel(name)
      : new (await import("./endpoint.ts")).EndpointModel(name, embeddingsUrl, embeddingsApiKey, proxy);
  return new Indexer(new Embedder(name, model, log), log);
}
