import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  MaxIntrospectionDepthRule,
  NoFragmentCyclesRule,
  parse,
  specifiedRules,
  validate,
} from "graphql";
import type { Plugin } from "graphql-yoga";
import { LRUCache } from "lru-cache";
import { OnlyQueriesRule } from "../operations/operation.ts";
import { checkShape, tooDeep } from "./document-shape.ts";
import { tooCostly } from "./refusal.ts";

const MAX_TOKENS = 10_000;
/** Finding an error's line means reading the text up to it, and one result may hold many thousand errors. */
const MAX_LOCATED = { characters: 16_384, lines: 500 };
/** A parsed document takes up to some hundred times its text, so this keeps tens of megabytes at the very most. */
const CACHED_CHARACTERS = 300_000;

// The introspection rule follows fragments without remembering them, which 40 of them turn into hours.
// Introspection is bounded like any other selection instead.
const RULES = [...specifiedRules.filter((rule) => rule !== MaxIntrospectionDepthRule), OnlyQueriesRule];

/** Parses and validates within the limits on tokens, depth and selections, and remembers recent documents by size. */
export function useDocumentLimits(): Plugin {
  const documents = new LRUCache<string, DocumentNode>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 100,
  });
  const valid = new WeakSet<DocumentNode>();

  function parseCached(text: string): DocumentNode {
    let document = documents.get(text);
    if (!document) {
      document = parseWithinLimits(text);
      documents.set(text, document);
    }
    return document;
  }

  function validateCached(schema: GraphQLSchema, document: DocumentNode): readonly GraphQLError[] {
    const errors = valid.has(document) ? [] : validateWithinLimits(schema, document);
    if (errors.length === 0) valid.add(document);
    return errors;
  }

  return {
    onParse: ({ setParseFn }) => setParseFn(parseCached),
    onValidate: ({ setValidationFn }) => setValidationFn(validateCached),
  };
}

function parseWithinLimits(text: string): DocumentNode {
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

function validateWithinLimits(schema: GraphQLSchema, document: DocumentNode): readonly GraphQLError[] {
  try {
    // A cycle would otherwise be reported as depth.
    const cycles = validate(schema, document, [NoFragmentCyclesRule], { maxErrors: 3 });
    if (cycles.length > 0) return cycles;
    checkShape(document);
    return validate(schema, document, RULES);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}
