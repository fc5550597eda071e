import {
  type DocumentNode,
  type GraphQLError,
  type GraphQLSchema,
  type Source,
  specifiedRules,
  type ValidationRule,
  validate,
} from "graphql";
import type { Plugin } from "graphql-yoga";
import { LRUCache } from "lru-cache";
import { parseWithinLimits, validateWithinLimits } from "./limits/document.ts";

/** A parsed document takes up to some hundred times its text, so this keeps tens of megabytes at the very most. */
const CACHED_CHARACTERS = 300_000;

const SPECIFIED = new Set(specifiedRules);

/** Parses and validates within the limits on tokens, depth and selections, and remembers recent documents by size. */
export function useDocumentLimits(): Plugin {
  const documents = new LRUCache<string, DocumentNode>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 100,
  });
  const validFor = new WeakMap<DocumentNode, GraphQLSchema>();

  function parseCached(source: string | Source): DocumentNode {
    const text = typeof source === "string" ? source : source.body;
    let document = documents.get(text);
    if (!document) {
      document = parseWithinLimits(text);
      documents.set(text, document);
    }
    return document;
  }

  function validateCached(
    schema: GraphQLSchema,
    document: DocumentNode,
    rules: readonly ValidationRule[] = [],
  ): readonly GraphQLError[] {
    if (validFor.get(document) !== schema) {
      const errors = validateWithinLimits(schema, document);
      if (errors.length > 0) return errors;
      validFor.set(document, schema);
    }
    // Another plugin's rule may depend on the request, so its verdict is never remembered.
    const added = rules.filter((rule) => !SPECIFIED.has(rule));
    return added.length > 0 ? validate(schema, document, added) : [];
  }

  return {
    onParse: ({ setParseFn }) => setParseFn(parseCached),
    onValidate: ({ setValidationFn }) => setValidationFn(validateCached),
  };
}
