// A faster clock, for tests that would otherwise sit through backoffs, polls and reconnects.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { onTestFinished } from "vitest";
import { skipSeconds } from "../support/clock.ts";

/** Takes one raw frame, since formatting a whole stack for every timer would cost more than is saved. */
function fileThatCalled(callee: (...args) => unknown) {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: 1, prepareStackTrace: (_, [frame]) => frame?.getFileName() ?? "" });
  const trace = { stack: "" };
  Error.captureStackTrace(trace, callee);
  const file = trace.stack;
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return file.replaceAll("\\", "/");
}

/**
 * Until the test ends, the timers that are set by a file whose path matches `owner` run `speed` times faster.
 * All others, such as the time-outs of calls, keep to real time. With `movesClock`, a hurried timer moves the clock on to
 * when it was due.
 */
export function hurryTimers(owner: RegExp, { speed = 20, movesClock = false } = {}) {
  function scheduleFor(ms: number, wrapper: (...args) => unknown) {
    if (!owner.test(fileThatCalled(wrapper))) return undefined;
    const dueAt = Date.now() + ms;
    return {
      ms: ms / speed,
      catchUp: () => movesClock && skipSeconds(Math.max(0, Math.ceil(dueAt - Date.now())) / 1000),
    };
  }

  const before = { setTimeout, setInterval };
  for (const [name, real] of Object.entries(before)) {
    globalThis[name] = function set(run, ms, ...args) {
      const hurried = scheduleFor(ms, set);
      if (!hurried) return real(run, ms, ...args);
      return real(() => {
        hurried.catchUp();
        run(...args);
      }, hurried.ms);
    };
  }

  const realSleep = timers.setTimeout;
  timers.setTimeout = function sleep(ms, ...rest) {
    const hurried = scheduleFor(ms, sleep);
    return hurried ? realSleep(hurried.ms, ...rest).finally(hurried.catchUp) : realSleep(ms, ...rest);
  };
  syncBuiltinESMExports();

  onTestFinished(() => {
    Object.assign(globalThis, before);
    timers.setTimeout = realSleep;
    syncBuiltinESMExports();
  });
}
