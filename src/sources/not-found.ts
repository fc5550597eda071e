import { WikiError } from "../errors.ts";

export function noSuchPage(guid: string): WikiError {
  return new WikiError(`No page has the guid ${JSON.stringify(guid)}.`, { code: "NOT_FOUND" });
}
