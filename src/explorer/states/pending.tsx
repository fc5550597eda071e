import { createContext, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Held } from "../data/use-resource.ts";
import { Failure } from "./failure.tsx";

const PATIENCE_MS = 2500;

/** What to say of a long wait, as far as it is known what the gateway is waiting for. */
export const Slowness = createContext("Tiro is slow to answer.");

/** Stands in for a resource that has no value: it is loading, or it has failed. */
export function Pending({ of }: { of: Omit<Held<unknown>, "ask"> & { ask(): void } }): VNode {
  return of.error ? <Failure error={of.error} retryAt={of.retryAt} retry={() => of.ask()} /> : <Loading />;
}

export function Loading(): VNode {
  const slowness = useContext(Slowness);
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p class="loading" role="status">
      {isSlow ? `${slowness} Still waiting…` : "Loading…"}
    </p>
  );
}
