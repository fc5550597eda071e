import {
  type DocumentNode,
  type FieldNode,
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  isAbstractType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
  type ValueNode,
} from "graphql";
import { type Selected, Selections } from "./selections.ts";

/** Compiling this many takes a few tens of milliseconds. */
const MAX_FIELDS = 300;

/**
 * The operation as a plain tree of fields, with its fragments spread and its `@skip` and `@include` decided for these
 * variables. Undefined where that tree is large, or holds something that is not plain.
 */
export function flatten(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): DocumentNode | undefined {
  const selections = new Selections(schema, document, variables);
  let room = Object.keys(variables).some(isInherited) ? 0 : MAX_FIELDS;

  function toSet(nodes: SelectionNode[]): SelectionSetNode {
    return { kind: Kind.SELECTION_SET, selections: nodes };
  }

  function fieldsOf(parent: GraphQLObjectType, selected: Selected): SelectionNode[] {
    return [...selected].flatMap(([key, nodes]) => {
      const [node] = nodes;
      room -= node && isPlain(key, node) ? 1 : Infinity;
      if (!node || room < 0) return [];
      const type = getNamedType(parent.getFields()[node.name.value]?.type);
      const below = (object: GraphQLObjectType): SelectionSetNode =>
        toSet(fieldsOf(object, selections.below(object, nodes)));
      if (isObjectType(type)) return { ...node, directives: [], selectionSet: below(type) };
      if (!isAbstractType(type)) return { ...node, directives: [] };
      const branches = schema.getPossibleTypes(type).map(
        (object): SelectionNode => ({
          kind: Kind.INLINE_FRAGMENT,
          typeCondition: { kind: Kind.NAMED_TYPE, name: { kind: Kind.NAME, value: object.name } },
          selectionSet: below(object),
        }),
      );
      return { ...node, directives: [], selectionSet: toSet(branches) };
    });
  }

  const root = schema.getRootType(operation.operation) as GraphQLObjectType;
  const selectionSet = toSet(fieldsOf(root, selections.below(root, [operation])));
  return room < 0 ? undefined : { kind: Kind.DOCUMENT, definitions: [{ ...operation, selectionSet }] };
}

/**
 * Leaves out introspection, and what compiled code would get wrong: an inherited key, and variables inside a list or an
 * object, which it does not check or fill in.
 */
function isPlain(key: string, { name, arguments: given = [] }: FieldNode): boolean {
  const isOdd = (value: ValueNode): boolean =>
    value.kind === Kind.OBJECT ||
    (value.kind === Kind.LIST && value.values.some((item) => item.kind === Kind.VARIABLE || isOdd(item)));
  return !isInherited(key) && !["__schema", "__type"].includes(name.value) && !given.some(({ value }) => isOdd(value));
}

function isInherited(name: string): boolean {
  return name in {};
}
