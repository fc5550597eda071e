import { hash } from "node:crypto";
import * as z from "zod";
import type { Key } from "../mirror/list.ts";
import { badInput } from "../primitives/bad-input.ts";

/** What tells one list from every other: its field, its owner, its order and its filters. */
export type Scope = unknown[];

const MARK_LENGTH = 8;
const keyShape = z.array(z.union([z.string(), z.number()])).min(1);

/** A cursor holds its item's sort key, behind a mark that fits only that key in that list. */
export function cursorOf(scope: Scope, key: Key): string {
  const json = JSON.stringify(key);
  return (
    hash("sha1", JSON.stringify(scope) + json, "base64url").slice(0, MARK_LENGTH) +
    Buffer.from(json).toString("base64url")
  );
}

export function readCursor(scope: Scope, cursor: string): Key {
  try {
    const key = keyShape.parse(JSON.parse(Buffer.from(cursor.slice(MARK_LENGTH), "base64url").toString()));
    if (cursorOf(scope, key) === cursor) return key;
  } catch {
    // It is no cursor at all, which gets the same answer.
  }
  throw badInput("after", "is not a cursor of this list. Pass back one that it gave, with the same order and filters.");
}
