import {
  type DocumentNode,
  type GraphQLError,
  type GraphQLSchema,
  specifiedRules,
  type ValidationRule,
  validate,
} from "graphql";
import type { Plugin } from "graphql-yoga";
import { parseWithinLimits, validateWithinLimits } from "./limits/document.ts";

const SPECIFIED = new Set(specifiedRules);

/**
 * Parses and validates within the limits on tokens, depth and selections. It remembers which documents are valid, since
 * Yoga's validation cache would also remember the verdicts of a user's rules.
 */
export function useDocumentLimits(): Plugin {
  const validFor = new WeakMap<DocumentNode, GraphQLSchema>();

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
    onParse: ({ setParseFn }) => setParseFn(parseWithinLimits),
    onValidate: ({ setValidationFn }) => setValidationFn(validateCached),
  };
}
