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

// These weights say how many plain fields something counts as.
/** One object may select a field under this many names at the plain price. */
const PLAIN_COPIES = 4;
/** A further copy, or a field that is bound to fail. Honest operations have few, and each may be dear. */
const ODD_FIELD = 400;
/** Each field below a further copy. Unlike a large `first`, copies multiply the work on the smallest wiki too. */
const BELOW_COPY = 5;
/** An entry of a list argument, which is looked up or refused by itself. */
const LIST_ENTRY = 90;
/** A graph, beside its `limit`. It is walked whether or not its nodes are selected. */
const GRAPH = 100;
/** Each node of a graph that is drawn as a diagram. */
const DRAWN_NODE = 10;
/** Aliases and arguments are read, or written out, once for each object. */
const CHARACTERS_PER_FIELD = 32;

type Variables = Record<string, unknown>;
type Field = GraphQLField<unknown, unknown>;

/** The most that an operation could return. */
export interface Estimate {
  objects: number;
  /** Weighted, so that it follows the work of answering. */
  fields: number;
}

/** What a field's arguments mean for the estimate. */
interface Reading {
  /** Its `first`, its `limit` or its number of representations. */
  size?: number;
  weight: number;
  /** An argument is out of range, or is a cursor, which fits one list and fails on every other. */
  mayFail: boolean;
}

const NO_ARGUMENTS: Reading = { weight: 0, mayFail: false };

/** Counts from `first`, `limit` and the number of representations. The document must be valid. */
export function estimate(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Variables,
): Estimate {
  const fragments = Object.fromEntries(fragmentsOf(document));
  const read = argumentReader(variables);

  /** What lies in one object of `type`. `size` is the `first` or `limit` of the field that returned it. */
  function ofObject(type: GraphQLObjectType, selected: Map<string, readonly FieldNode[]>, size?: number): Estimate {
    const total = { objects: 0, fields: 0 };
    const copies = new Map<string, number>();
    for (const [key, nodes] of selected) {
      const node = nodes[0] as FieldNode;
      const name = node.name.value;
      const earlier = copies.get(name) ?? 0;
      copies.set(name, earlier + 1);
      const isFurtherCopy = earlier >= PLAIN_COPIES;
      total.fields += (isFurtherCopy ? ODD_FIELD : 1) + Math.floor(key.length / CHARACTERS_PER_FIELD);

      const field = fieldOf(type, name);
      if (!field) continue;
      const { size: ownSize, weight, mayFail } = read(field, node);
      // An error locates each of the selections that were merged into its field.
      total.fields += weight + (mayFail ? ODD_FIELD * nodes.length : 0);
      if (name === "mermaid") total.fields += DRAWN_NODE * (size ?? 0);
      const named = getNamedType(field.type);
      if (isLeafType(named)) continue;

      const isList = isListType(getNullableType(field.type));
      const perSize = type.name === "WikiGraph" && name === "edges" ? EDGES_PER_NODE : 1;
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
      total.fields += count * (isFurtherCopy ? BELOW_COPY : 1) * Math.max(...inner.map(({ fields }) => fields));
    }
    return total;
  }

  const root = schema.getQueryType() as GraphQLObjectType;
  return ofObject(root, collectFields(schema, fragments, variables, root, operation.selectionSet));
}

function fieldOf(type: GraphQLObjectType, name: string): Field | undefined {
  return type.getFields()[name] ?? [SchemaMetaFieldDef, TypeMetaFieldDef].find((field) => field.name === name);
}

/** Fragments repeat a selection and variables repeat a value, so each is read only once. */
function argumentReader(given: Variables): (field: Field, node: FieldNode) => Reading {
  // With no prototype, an omitted `$toString` is undefined like any other.
  const variables: Variables = Object.assign(Object.create(null), given);
  const readings = new Map<FieldNode, Reading>();
  const weights = new Map<object, number>();

  /** No argument is read below a list of objects. */
  function weigh(value: unknown, depth: number): number {
    if (typeof value === "string") return Math.floor(value.length / CHARACTERS_PER_FIELD);
    if (typeof value !== "object" || value === null || depth === 2) return 0;
    const each = Array.isArray(value) ? LIST_ENTRY : 0;
    const weight =
      weights.get(value) ??
      Object.values(value).reduce<number>((sum, inner) => sum + each + weigh(inner, depth + 1), 0);
    weights.set(value, weight);
    return weight;
  }

  function read(field: Field, node: FieldNode): Reading {
    const reading = { ...NO_ARGUMENTS };
    for (const { name, defaultValue, extensions } of field.args) {
      const written = node.arguments?.find((argument) => argument.name.value === name);
      const value = (written && valueFromASTUntyped(written.value, variables)) ?? defaultValue;
      const isOutOfRange =
        extensions.max !== undefined && (Number(value) < 1 || Number(value) > Number(extensions.max));
      reading.weight += weigh(value, 0);
      reading.mayFail ||= isOutOfRange || (name === "after" && value !== undefined);
      if (!SIZE_ARGUMENTS.includes(name)) continue;
      // A size out of range counts as none, so that its field fails by itself and the others are answered.
      reading.size = isOutOfRange ? 0 : typeof value === "number" ? value : Array.isArray(value) ? value.length : 1;
      if (name === "limit") reading.weight += GRAPH + reading.size;
    }
    readings.set(node, reading);
    return reading;
  }

  return (field, node) => (field.args.length === 0 ? NO_ARGUMENTS : (readings.get(node) ?? read(field, node)));
}
