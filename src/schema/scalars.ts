import { GraphQLError } from "graphql";
import * as z from "zod";
import { withOffset } from "../primitives/time.ts";
import { isoWhen } from "../primitives/time-input.ts";
import { builder } from "./builder.ts";

function parser<Value>(schema: z.ZodType<Value>, expected: string): (value: unknown) => Value {
  return (value) => {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    throw new GraphQLError(`Expected ${expected}.`, { extensions: { code: "BAD_USER_INPUT" } });
  };
}

builder.scalarType("DateTime", {
  description:
    "An ISO 8601 moment, such as 2026-03-01T09:30:00Z. Input with no offset is UTC. A date alone is that day where the meeting was.",
  serialize: withOffset,
  parseValue: parser(isoWhen, "an ISO 8601 date or date and time, such as 2026-03-01 or 2026-03-01T09:30:00Z"),
});

builder.scalarType("SafeInt", {
  description: "A whole number up to 2^53 - 1, where Int stops at 2^31 - 1.",
  serialize: (value) => value,
  parseValue: parser(z.int(), "a whole number up to 2^53 - 1"),
});
