import { hash } from "node:crypto";
import { withoutExtension } from "./paths.ts";

/** A URL-safe guid that depends on nothing but `parts`. */
export function guidOf(kind: "page" | "link" | "mention" | "meeting", ...parts: (string | number)[]): string {
  return `${kind}_${hash("sha256", parts.join("\0")).slice(0, 20)}`;
}

/** A positive integer of at most `bits` bits (up to 52) that depends on nothing but `key`. */
export function numberOf(key: string, bits: number): number {
  return (Number.parseInt(hash("sha256", key).slice(0, 13), 16) % (2 ** bits - 1)) + 1;
}

export function workspaceGuidOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return `ws_${words?.join("_") ?? numberOf(name, 32).toString(16)}`;
}

export function noteIdOf(path: string): string {
  return String(numberOf(withoutExtension(path), 48));
}
