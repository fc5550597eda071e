import { expect, onTestFinished, test, vi } from "vitest";
import { gatewayOn, unlimitedUpstream } from "../mirror/synced.ts";

test("a run that is slow enough to be paused still asks for its pages in one batch", async () => {
  const { ask, upstream } = await gatewayOn(await unlimitedUpstream(2000));
  // Each reading of the clock takes half a millisecond, as on a very busy machine.
  const realNow = performance.now.bind(performance);
  let lost = 0;
  const slow = vi.spyOn(performance, "now").mockImplementation(() => {
    lost += 0.5;
    return realNow() + lost;
  });
  onTestFinished(() => slow.mockRestore());
  const { errors } = await ask('{ workspace { page(guid: "p0") { links(first: 200) { nodes { name } } } } }');
  expect([errors, upstream.takeRoutes().filter((route) => route === "graph/links").length]).toEqual([undefined, 2]);
});
