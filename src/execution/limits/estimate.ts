import {
  type FieldNode,
  type GraphQLField,
  type GraphQLObjectType,
  getNamedType,
  getNullableType,
  isLeafType,
  isListType,
  isNonNullType,
  Kind,
  type OperationDefinitionNode,
} from "graphql";
import type { Selected, Selections, Variables } from "../selections.ts";
import { fieldsInIntrospection } from "./introspection.ts";
import { FIELDS_PER_ERROR, fieldsInObject, objectTypesOf, type Size } from "./size.ts";

const SIZE_ARGUMENTS = ["first", "limit", "representations"];

type Field = GraphQLField<unknown, unknown>;

/**
 * The size of an operation's result if every list were as long as its `first`, its `limit` or its representations
 * allow. A list with no such bound counts as one item: the meter counts the rest while the operation runs.
 */
export function estimate(selections: Selections, operation: OperationDefinitionNode): Size {
  /** `bound` is the `first` or `limit` of the connection or graph that this object is. */
  function ofObject(type: GraphQLObjectType, selected: Selected, bound?: number): Size {
    const total = { objects: 0, fields: fieldsInObject(selected) };
    for (const nodes of selected.values()) {
      const node = nodes[0] as FieldNode;
      const field = type.getFields()[node.name.value];
      if (!field) {
        total.fields += fieldsInIntrospection(selections, nodes, total.fields);
        continue;
      }
      if (lacksArgument(field, node, selections.variables)) total.fields += FIELDS_PER_ERROR + nodes.length;
      const named = getNamedType(field.type);
      if (isLeafType(named)) continue;

      const ownBound = boundOf(field, node, selections.variables);
      const isList = isListType(getNullableType(field.type));
      const count = isList ? (ownBound ?? bound ?? 1) : 1;
      const inner = objectTypesOf(selections, named).map((possible) =>
        ofObject(possible, selections.below(possible, nodes), isList ? undefined : ownBound),
      );
      total.objects += count * (1 + Math.max(...inner.map(({ objects }) => objects)));
      total.fields += count * Math.max(...inner.map(({ fields }) => fields));
    }
    return total;
  }

  const root = selections.schema.getRootType(operation.operation) as GraphQLObjectType;
  return ofObject(root, selections.below(root, [operation]));
}

/** A bound out of range counts as 0, so that its field fails by itself and the others are answered. */
function boundOf({ args }: Field, node: FieldNode, variables: Variables): number | undefined {
  const argument = args.find(({ name }) => SIZE_ARGUMENTS.includes(name));
  if (!argument) return undefined;
  const value = givenFor(argument.name, node, variables) ?? argument.defaultValue;
  if (Array.isArray(value)) return value.length;
  if (typeof value !== "number") return undefined;
  return value < 1 || value > Number(argument.extensions.max ?? Infinity) ? 0 : value;
}

/** A null for a required argument fails the field before its resolver runs, where the meter cannot see it. */
function lacksArgument({ args }: Field, node: FieldNode, variables: Variables): boolean {
  return args.some(({ name, type }) => isNonNullType(type) && givenFor(name, node, variables) === null);
}

/** An argument's variable, number or list. Other literals say nothing of size. */
function givenFor(name: string, node: FieldNode, variables: Variables): unknown {
  const value = node.arguments?.find((argument) => argument.name.value === name)?.value;
  if (value?.kind === Kind.INT) return Number(value.value);
  if (value?.kind === Kind.LIST) return value.values;
  const isGiven = value?.kind === Kind.VARIABLE && Object.hasOwn(variables, value.name.value);
  return isGiven ? variables[value.name.value] : undefined;
}
