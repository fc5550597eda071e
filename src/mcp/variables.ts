import {
  type GraphQLArgument,
  type GraphQLInputType,
  type GraphQLSchema,
  Kind,
  TypeInfo,
  typeFromAST,
  valueFromASTUntyped,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { descriptionOf } from "../operations/description.ts";
import type { PersistedOperation } from "../operations/operation.ts";
import type { Range } from "../schema/arguments.ts";
import type { Parameter } from "./input-schema.ts";

/** A variable, given as an argument of the field that the result has under `responseKey`. */
export interface Use {
  variable: string;
  responseKey: string;
  argument: GraphQLArgument;
}

export function usesOf({ document }: PersistedOperation, schema: GraphQLSchema): Use[] {
  const uses: Use[] = [];
  const typeInfo = new TypeInfo(schema);
  const visitor = visitWithTypeInfo(typeInfo, {
    Field({ alias, name, arguments: given = [] }): void {
      for (const { name: argumentName, value } of given) {
        const argument = typeInfo.getFieldDef()?.args.find(({ name }) => name === argumentName.value);
        if (argument && value.kind === Kind.VARIABLE)
          uses.push({ variable: value.name.value, responseKey: (alias ?? name).value, argument });
      }
    },
  });
  visit(document, visitor);
  return uses;
}

/** A variable with no description of its own takes that of the argument which it fills. */
export function parametersOf({ definition }: PersistedOperation, uses: Use[], schema: GraphQLSchema): Parameter[] {
  return (definition.variableDefinitions ?? []).map((node) => {
    const name = node.variable.name.value;
    const argument = uses.find(({ variable }) => variable === name)?.argument;
    return {
      name,
      type: typeFromAST(schema, node.type) as GraphQLInputType,
      description: descriptionOf(node) ?? argument?.description,
      defaultValue: node.defaultValue && valueFromASTUntyped(node.defaultValue),
      range: argument?.extensions.max ? (argument.extensions as Range) : undefined,
    };
  });
}
