import {
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isLeafType,
  isListType,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  valueFromASTUntyped,
} from "graphql";
import { collectFields, collectSubfields } from "graphql/execution/collectFields.js";
import { fragmentsOf } from "./document-shape.ts";

const OTHER_LIST = 10;
const EDGES_PER_NODE = 4;
const SIZE_ARGUMENTS = ["first", "limit", "representations"];

type Variables = Record<string, unknown>;

/** The most that an operation could return. */
export interface Estimate {
  objects: number;
  fields: number;
}

/** Counts from `first`, `limit` and the number of representations. The document must be valid. */
export function estimate(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Variables,
): Estimate {
  const fragments = Object.fromEntries(fragmentsOf(document));

  /** What lies in one object of `type`. `size` is the `first` or `limit` of the field that returned it. */
  function ofObject(type: GraphQLObjectType, selected: Map<string, readonly FieldNode[]>, size?: number): Estimate {
    const total = { objects: 0, fields: selected.size };
    for (const nodes of selected.values()) {
      const [node] = nodes;
      const field = node && fieldOf(type, node.name.value);
      const named = field && getNamedType(field.type);
      if (!node || !field || !named || isLeafType(named)) continue;

      const ownSize = sizeOf(field, node, variables);
      const isList = isListType(getNullableType(field.type));
      const perSize = type.name === "WikiGraph" && field.name === "edges" ? EDGES_PER_NODE : 1;
      const count = isList ? (ownSize ?? (size === undefined ? OTHER_LIST : size * perSize)) : 1;
      const inner = (isAbstractType(named) ? schema.getPossibleTypes(named) : [named as GraphQLObjectType]).map(
        (possible) =>
          ofObject(
            possible,
            collectSubfields(schema, fragments, variables, possible, nodes),
            isList ? undefined : ownSize,
          ),
      );
      total.objects += count * (1 + Math.max(...inner.map(({ objects }) => objects)));
      total.fields += count * Math.max(...inner.map(({ fields }) => fields));
    }
    return total;
  }

  const root = schema.getQueryType() as GraphQLObjectType;
  return ofObject(root, collectFields(schema, fragments, variables, root, operation.selectionSet));
}

function fieldOf(type: GraphQLObjectType, name: string): GraphQLField<unknown, unknown> | undefined {
  return type.getFields()[name] ?? [SchemaMetaFieldDef, TypeMetaFieldDef].find((field) => field.name === name);
}

/** A size out of range counts as none: its field fails by itself, and must cost the others nothing. */
function sizeOf(field: GraphQLField<unknown, unknown>, node: FieldNode, variables: Variables): number | undefined {
  const argument = field.args.find(({ name }) => SIZE_ARGUMENTS.includes(name));
  if (!argument) return undefined;
  const given = node.arguments?.find(({ name }) => name.value === argument.name);
  const value = (given && valueFromASTUntyped(given.value, variables)) ?? argument.defaultValue;
  if (typeof value !== "number") return Array.isArray(value) ? value.length : 1;
  return value >= 1 && value <= Number(argument.extensions.max) ? value : 0;
}
