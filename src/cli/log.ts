import pino from "pino";
import * as z from "zod";
import { StartError } from "../errors.ts";
import type { Log } from "../primitives/log.ts";
import type { Flags } from "./flags.ts";
import { fromEnvironment } from "./settings.ts";

const LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
const STDERR = 2;
/** A load that is over by then needs no progress line. */
const PROGRESS_AFTER_MS = 500;

/** To stderr, since stdout carries results and MCP: readable on a terminal, and JSON otherwise. */
export async function createLog(flags: Flags, fallback: "info" | "warn" = "info"): Promise<Log> {
  const level = z
    .enum(LEVELS)
    .safeParse((flags.logLevel ?? fromEnvironment("LOG_LEVEL") ?? fallback).toLowerCase()).data;
  if (!level)
    throw new StartError(
      `${flags.logLevel === undefined ? "LOG_LEVEL" : "--log-level"} must be debug, info, warn, error or silent`,
    );
  const stream = process.stderr.isTTY
    ? (await import("pino-pretty")).default({ destination: STDERR, sync: true, singleLine: true })
    : pino.destination({ dest: STDERR, sync: true });
  const log: Log = pino<never>({ level, base: undefined }, stream);
  return log;
}

/** One line on a terminal, rewritten in place and gone at the end. */
export function showProgress(folder: string, done: number, total: number): void {
  if (!process.stderr.isTTY || performance.now() < PROGRESS_AFTER_MS) return;
  process.stderr.write(`\r\x1b[K${done < total ? `Reading ${folder}: ${done} of ${total} notes` : ""}`);
}
