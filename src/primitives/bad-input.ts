import { WikiError } from "../errors.ts";

/** The message always opens with the argument's name, so that a tool can put its own parameter's in its place. */
export function badInput(argument: string, problem: string): WikiError {
  return new WikiError(`${argument} ${problem}`, { code: "BAD_USER_INPUT", argument });
}
