import { WikiError } from "../errors.ts";

/** The message always opens with the argument's name, so that a tool can put its own parameter's in its place. */
export function badInput(argument: string, problem: string): WikiError {
  return new WikiError(`${argument} ${problem}`, { code: "BAD_USER_INPUT", argument });
}

/** Refuses a guid that cannot be one path segment: dots survive encoding, and a server would resolve them. */
export function checkGuid(guid: string, argument: string): string {
  if (guid.isWellFormed() && !/^(\s*|\.\.?)$/.test(guid)) return guid;
  throw badInput(argument, `must be a guid, not ${JSON.stringify(guid)}.`);
}
