import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  MaxIntrospectionDepthRule,
  NoFragmentCyclesRule,
  parse,
  validate,
} from "graphql";
import { RULES } from "../../operations/operation.ts";
import { tooCostly } from "../refusal.ts";
import { checkShape, tooDeep } from "./document-shape.ts";

const MAX_TOKENS = 10_000;
/** Finding an error's line means reading the text up to it, and one result may hold many thousand errors. */
const MAX_LOCATED = { characters: 16_384, lines: 500 };

// The introspection rule follows fragments without remembering them, so 40 of them can take hours.
// The estimate bounds introspection instead.
const QUICK_RULES = RULES.filter((rule) => rule !== MaxIntrospectionDepthRule);

export function parseWithinLimits(text: string): DocumentNode {
  const noLocation = text.length > MAX_LOCATED.characters || text.split(/\r\n?|\n/).length > MAX_LOCATED.lines;
  try {
    return parse(text, { maxTokens: MAX_TOKENS, noLocation });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    if (error instanceof GraphQLError && error.message.includes(`${MAX_TOKENS} tokens`)) {
      throw tooCostly("tokens", MAX_TOKENS, `The document has more than ${MAX_TOKENS} tokens.`);
    }
    throw error;
  }
}

export function validateWithinLimits(schema: GraphQLSchema, document: DocumentNode): readonly GraphQLError[] {
  try {
    // A cycle would otherwise be reported as depth.
    const cycles = validate(schema, document, [NoFragmentCyclesRule], { maxErrors: 3 });
    if (cycles.length > 0) return cycles;
    checkShape(document);
    return validate(schema, document, QUICK_RULES);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}
