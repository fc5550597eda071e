import { createContext, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Loaded } from "../data/use-query.ts";
import { Failure } from "./failure.tsx";

const PATIENCE_MS = 2500;
const PROBE_MS = 1500;

/** What a gateway that does answer is likely to be waiting for. */
export const Slowness = createContext("Tiro is slow to answer.");

/** Stands in for what has no value: it is loading, or it has failed. */
export function Pending({ of }: { of: Loaded<unknown> }): VNode {
  return of.error ? <Failure {...of} /> : <Loading />;
}

export function Loading(): VNode {
  const slowness = useContext(Slowness);
  const [isGatewayUp, setIsGatewayUp] = useState<boolean>();
  useEffect(() => {
    const timer = setTimeout(async () => setIsGatewayUp(await probe()), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  const cause = isGatewayUp ? slowness : "The gateway is not answering.";
  return (
    <p class="loading" role="status">
      {isGatewayUp === undefined ? "Loading…" : `${cause} Still waiting…`}
    </p>
  );
}

/** Asks for what the gateway gives with no help from a source. */
function probe(): Promise<boolean> {
  return fetch("explorer.json", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}
