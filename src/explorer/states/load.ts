import { el, fill } from "../dom.ts";
import { failure } from "./failure.ts";

export function loading(): HTMLElement {
  return el("p", { className: "loading", role: "status" }, "Loading…");
}

/** Fills `slot` with a loading state, then with what `build` gives, or with its failure and a way to try again. */
export async function load(
  slot: HTMLElement,
  signal: AbortSignal,
  build: () => Promise<Node | undefined>,
  onFilled?: () => void,
): Promise<void> {
  fill(slot, loading());
  const content = await build().catch((error: unknown) =>
    signal.aborted ? undefined : failure(error, () => load(slot, signal, build, onFilled)),
  );
  if (signal.aborted) return;
  fill(slot, content);
  onFilled?.();
}
