import {
  type GraphQLCompositeType,
  type GraphQLOutputType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isCompositeType,
  isEnumType,
  isListType,
  isNonNullType,
  Kind,
  type SelectionSetNode,
  TypeInfo,
} from "graphql";
import { fragmentsOf } from "../execution/selections.ts";
import type { PersistedOperation } from "../operations/operation.ts";
import { SCALAR_TYPES } from "./input-schema.ts";
import type { JsonSchema } from "./tool.ts";

/** A selection set that applies to an object of `type`, always or only under a condition. */
interface Selection {
  type: GraphQLCompositeType;
  set: SelectionSetNode;
  isCertain: boolean;
}

interface Selected {
  type: GraphQLOutputType;
  isCertain: boolean;
  below: Selection[];
}

export interface Output {
  /** The response keys that lead from `data` to the tool's result. */
  wrappers: string[];
  schema: JsonSchema & { type: "object" };
}

/** The shape of a tool's result: the operation's data, less every wrapper that holds one object and nothing else. */
export function outputOf({ document, definition }: PersistedOperation, schema: GraphQLSchema): Output {
  const fragments = fragmentsOf(document);

  function collect(selections: Selection[]): Map<string, Selected> {
    const fields = new Map<string, Selected>();
    const spread = new Set<string>();
    const pending = [...selections];
    for (const { type, set, isCertain: isReached } of pending) {
      for (const node of set.selections) {
        const isCertain = isReached && !node.directives?.some(({ name }) => ["include", "skip"].includes(name.value));
        if (node.kind === Kind.FIELD) {
          const typeInfo = new TypeInfo(schema, type);
          typeInfo.enter(set);
          typeInfo.enter(node);
          const key = (node.alias ?? node.name).value;
          const field = fields.get(key) ?? { type: typeInfo.getType() as GraphQLOutputType, isCertain, below: [] };
          const inner = getNamedType(typeInfo.getType());
          if (node.selectionSet && isCompositeType(inner))
            field.below.push({ type: inner, set: node.selectionSet, isCertain });
          fields.set(key, { ...field, isCertain: field.isCertain || isCertain });
          continue;
        }
        const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
        const mark = node.kind === Kind.FRAGMENT_SPREAD ? `${node.name.value} ${isCertain}` : undefined;
        if (!fragment || (mark && spread.has(mark))) continue;
        if (mark) spread.add(mark);
        const inner = fragment.typeCondition
          ? (schema.getType(fragment.typeCondition.name.value) as GraphQLCompositeType)
          : type;
        pending.push({ type: inner, set: fragment.selectionSet, isCertain: isCertain && inner === type });
      }
    }
    return fields;
  }

  /** A field that is selected once has all of its selection whenever it is there at all. */
  function fieldsBelow({ below }: Selected): Map<string, Selected> {
    return collect(below.length === 1 ? below.map((selection) => ({ ...selection, isCertain: true })) : below);
  }

  function objectSchema(fields: Map<string, Selected>): Output["schema"] {
    return {
      type: "object",
      properties: Object.fromEntries([...fields].map(([key, field]) => [key, valueSchema(field.type, field)])),
      required: [...fields].filter(([, { isCertain }]) => isCertain).map(([key]) => key),
    };
  }

  function valueSchema(wrapped: GraphQLOutputType, field: Selected): JsonSchema {
    const type = getNullableType(wrapped);
    let value: JsonSchema;
    if (isListType(type)) value = { type: "array", items: valueSchema(type.ofType, field) };
    else if (isCompositeType(type)) value = objectSchema(fieldsBelow(field));
    else value = { type: isEnumType(type) ? "string" : (SCALAR_TYPES[type.name] ?? "string") };
    return isNonNullType(wrapped) ? value : { ...value, type: [value.type, "null"] };
  }

  const wrappers: string[] = [];
  let fields = collect([
    { type: schema.getQueryType() as GraphQLCompositeType, set: definition.selectionSet, isCertain: true },
  ]);
  for (;;) {
    const [only, another] = [...fields].filter(([key]) => key !== "__typename");
    if (!only || another || !only[1].isCertain || !isCompositeType(getNullableType(only[1].type))) break;
    wrappers.push(only[0]);
    fields = fieldsBelow(only[1]);
  }
  return { wrappers, schema: objectSchema(fields) };
}
