import {
  type FieldNode,
  type GraphQLField,
  type GraphQLResolveInfo,
  getArgumentValues,
  getNamedType,
  isObjectType,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
} from "graphql";
import type { Selected, Selections } from "../selections.ts";
import { fieldsInObject, MAX_FIELDS } from "./size.ts";

/** Introspection cannot be time-sliced, so it may return only a twentieth of what other fields may. */
const WEIGHT = 20;

/**
 * What a selection of `__schema` or `__type` counts for. Their resolvers belong to graphql and are not metered, so they
 * are tried here, until the count and the fields `spent` so far pass the limit.
 */
export function fieldsInIntrospection(selections: Selections, nodes: FieldNode[], spent: number): number {
  const root = [SchemaMetaFieldDef, TypeMetaFieldDef].find(({ name }) => name === nodes[0]?.name.value);
  if (!root) return 0;
  const info = { schema: selections.schema } as GraphQLResolveInfo;
  const known = new Map<FieldNode[], Selected>();
  let fields = 0;

  function count(field: GraphQLField<unknown, unknown> | undefined, merged: FieldNode[], source: unknown): void {
    const type = getNamedType(field?.type);
    if (!field || !isObjectType(type)) return;
    const selected = known.get(merged) ?? selections.below(type, merged);
    known.set(merged, selected);
    const args = getArgumentValues(field, merged[0] as FieldNode, selections.variables);
    for (const object of [field.resolve?.(source, args, undefined, info) ?? []].flat()) {
      if (spent + fields > MAX_FIELDS) return;
      fields += WEIGHT * fieldsInObject(selected);
      for (const below of selected.values()) count(type.getFields()[below[0]?.name.value ?? ""], below, object);
    }
  }

  count(root, nodes, undefined);
  return fields;
}
