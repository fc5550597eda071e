// The schema of `/subgraph`: the same API under names that no other subgraph is likely to have.
import { MapperKind, mapSchema } from "@graphql-tools/utils";
import {
  type GraphQLFieldConfig,
  type GraphQLNamedType,
  type GraphQLSchema,
  GraphQLUnionType,
  isSpecifiedScalarType,
  isTypeDefinitionNode,
  Kind,
  type NameNode,
  parse,
  print,
  visit,
} from "graphql";
import { printSdl, schema } from "./schema.ts";

const ROOTS = ["Query", "Subscription"];

/** GraphQL's own types and federation's keep their names. */
function typeName(name: string): string {
  const type = schema.getType(name);
  const isKept = !type || isSpecifiedScalarType(type) || ROOTS.includes(name) || /^(Wiki|_)/.test(name);
  return isKept ? name : `Wiki${name}`;
}

function rootFieldName(name: string): string {
  return /^(wiki|_)/.test(name) ? name : `wiki${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

export function printSubgraphSdl(): string {
  const renamed = <Node extends { name: NameNode }>(node: Node, rename: (name: string) => string): Node => ({
    ...node,
    name: { kind: Kind.NAME, value: rename(node.name.value) },
  });
  const document = visit(parse(printSdl()), {
    leave(node) {
      if (node.kind === Kind.OBJECT_TYPE_DEFINITION && ROOTS.includes(node.name.value)) {
        return { ...node, fields: node.fields?.map((field) => renamed(field, rootFieldName)) };
      }
      return node.kind === Kind.NAMED_TYPE || isTypeDefinitionNode(node) ? renamed(node, typeName) : undefined;
    },
  });
  return `${print(document)}\n`;
}

/** It shares every resolver with the one schema. */
export function deriveSubgraph(): GraphQLSchema {
  const sdl = printSubgraphSdl();
  return mapSchema(schema, {
    [MapperKind.TYPE]: renameType,
    [MapperKind.ROOT_FIELD]: (field, name) => {
      if (name === "_service") return { ...field, resolve: () => ({ sdl }) };
      return name === "_entities" ? underOwnNames(field) : [rootFieldName(name), field];
    },
  });
}

function renameType(type: GraphQLNamedType): GraphQLNamedType {
  // The one union is federation's, and each of its values is marked with its type's first name.
  if (type instanceof GraphQLUnionType) {
    return new GraphQLUnionType({ ...type.toConfig(), resolveType: ({ __typename }) => typeName(__typename) });
  }
  const name = typeName(type.name);
  const Type = type.constructor as new (config: object) => GraphQLNamedType;
  return name === type.name ? type : new Type({ ...type.toConfig(), name });
}

type EntitiesField = GraphQLFieldConfig<unknown, unknown, { representations: unknown[] }>;

/** Has `_entities` look a representation up under its type's first name, and in the first schema. */
function underOwnNames(field: EntitiesField): EntitiesField {
  const firstNames = new Map(Object.keys(schema.getTypeMap()).map((name) => [typeName(name), name]));
  return {
    ...field,
    resolve: (root, args, context, info) => {
      const representations = args.representations
        .map(Object)
        .map((entry) => ({ ...entry, __typename: firstNames.get(entry.__typename) }));
      return field.resolve?.(root, { representations }, context, { ...info, schema });
    },
  };
}
