import {
  type ASTNode,
  type DocumentNode,
  type FieldNode,
  GraphQLError,
  type GraphQLSchema,
  Kind,
  TypeInfo,
  type ValueNode,
  visit,
  visitWithTypeInfo,
} from "graphql";
import type { Entries } from "../schema/arguments.ts";

/**
 * The numbers and lists of one operation that are out of range, where they are written in place or are a variable's
 * default. The document need not be valid.
 */
export function outOfRange(schema: GraphQLSchema, document: DocumentNode): GraphQLError[] {
  const errors: GraphQLError[] = [];
  const typeInfo = new TypeInfo(schema);
  const variables = document.definitions.find((node) => node.kind === Kind.OPERATION_DEFINITION)?.variableDefinitions;
  const known = (value: ValueNode | undefined): ValueNode | undefined =>
    value?.kind === Kind.VARIABLE
      ? variables?.find(({ variable }) => variable.name.value === value.name.value)?.defaultValue
      : value;
  const report = (message: string, nodes: ASTNode): void => void errors.push(new GraphQLError(message, { nodes }));

  function modeOf(field: FieldNode): string | undefined {
    const mode = known(field.arguments?.find(({ name }) => name.value === "mode")?.value);
    return mode?.kind === Kind.ENUM ? mode.value : undefined;
  }

  const visitor = visitWithTypeInfo(typeInfo, {
    Argument({ name: { value: name }, value }, _key, _parent, _path, ancestors): void {
      const [argument, given] = [typeInfo.getArgument(), known(value)];
      if (!argument || !given || given.kind === Kind.NULL) return;
      const { min = 1, max } = argument.extensions;
      if (max !== undefined && given.kind === Kind.INT) {
        const isWithin = Number(given.value) >= Number(min) && Number(given.value) <= Number(max);
        if (!isWithin) report(`${name} must be from ${min} to ${max}, not ${given.value}.`, given);
      }
      const entries = argument.extensions.entries as Entries | undefined;
      if (!entries || (entries.mode && entries.mode !== modeOf(ancestors.at(-1) as FieldNode))) return;
      const length = given.kind === Kind.LIST ? given.values.length : 1;
      if (length >= entries.min && length <= entries.max) return;
      report(`${name} must hold from ${entries.min} to ${entries.max} entries, not ${length}.`, given);
    },
  });
  visit(document, visitor);
  return errors;
}
