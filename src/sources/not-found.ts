import { isWikiError, WikiError } from "../errors.ts";

export function noSuchPage(guid: string): WikiError {
  return new WikiError(`No page has the guid ${JSON.stringify(guid)}.`, { code: "NOT_FOUND" });
}

/** For a `catch`: lets a page that is gone pass, and throws any other error again. */
export function unlessNotFound(error: unknown): void {
  if (!isWikiError(error, "NOT_FOUND")) throw error;
}
