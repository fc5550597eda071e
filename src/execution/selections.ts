import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLIncludeDirective,
  type GraphQLObjectType,
  type GraphQLSchema,
  GraphQLSkipDirective,
  getDirectiveValues,
  isAbstractType,
  Kind,
  type NamedTypeNode,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";
import { append } from "../primitives/lists.ts";

export type Variables = Readonly<Record<string, unknown>>;

/** An object's fields by their keys in the result, each with the selections that were merged into it. */
export type Selected = Map<string, FieldNode[]>;

export function fragmentsOf({ definitions }: DocumentNode): Map<string, FragmentDefinitionNode> {
  return new Map(
    definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION).map((node) => [node.name.value, node]),
  );
}

/** Reads a valid document as an executor would: with its fragments spread, and `@skip` and `@include` decided. */
export class Selections {
  readonly schema: GraphQLSchema;
  readonly variables: Variables;
  readonly #document: DocumentNode;
  #fragments: Map<string, FragmentDefinitionNode> | undefined;

  constructor(schema: GraphQLSchema, document: DocumentNode, variables: Variables) {
    this.schema = schema;
    this.variables = variables;
    this.#document = document;
  }

  /** What an operation, or the merged selections of one field, select on an object of `type`. */
  below(type: GraphQLObjectType, parents: readonly { selectionSet?: SelectionSetNode }[]): Selected {
    this.#fragments ??= fragmentsOf(this.#document);
    const selected: Selected = new Map();
    const spread = new Set<string>();
    const collect = (set: SelectionSetNode | undefined): void => {
      for (const node of set?.selections ?? []) {
        if (!this.#isIncluded(node)) continue;
        if (node.kind === Kind.FIELD) {
          const key = (node.alias ?? node.name).value;
          append(selected, key, node);
        } else if (node.kind === Kind.INLINE_FRAGMENT) {
          if (this.#applies(node.typeCondition, type)) collect(node.selectionSet);
        } else if (!spread.has(node.name.value)) {
          spread.add(node.name.value);
          const fragment = this.#fragments?.get(node.name.value);
          if (fragment && this.#applies(fragment.typeCondition, type)) collect(fragment.selectionSet);
        }
      }
    };
    for (const { selectionSet } of parents) collect(selectionSet);
    return selected;
  }

  #isIncluded(node: SelectionNode): boolean {
    if (!node.directives?.length) return true;
    return (
      getDirectiveValues(GraphQLSkipDirective, node, this.variables)?.if !== true &&
      getDirectiveValues(GraphQLIncludeDirective, node, this.variables)?.if !== false
    );
  }

  #applies(condition: NamedTypeNode | undefined, type: GraphQLObjectType): boolean {
    const named = condition ? this.schema.getType(condition.name.value) : type;
    return named === type || (isAbstractType(named) && this.schema.isSubType(named, type));
  }
}
