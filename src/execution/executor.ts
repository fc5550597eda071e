import {
  type ASTNode,
  type ConstValueNode,
  type DocumentNode,
  type ExecutionArgs,
  type ExecutionResult,
  execute,
  GraphQLError,
  getOperationAST,
  Kind,
  type OperationDefinitionNode,
  type TypeNode,
  valueFromASTUntyped,
  visit,
} from "graphql";
import { LRUCache } from "lru-cache";
import { after, type Maybe } from "../primitives/maybe.ts";
import { flatten } from "./flatten.ts";

/** Compiling costs as much as some dozens of executions, so only an operation that repeats is compiled. */
export const RUNS_BEFORE_COMPILING = 20;
const MAX_COMPILED = 100;

type Variables = Record<string, unknown>;
interface Plan {
  runs: number;
  /** Gives undefined for an operation that cannot be compiled. */
  compiling?: Promise<Compiled | undefined>;
  compiled?: Compiled;
}

type Compiled = (args: ExecutionArgs, variables: Variables) => Maybe<ExecutionResult>;
export type Executor = (args: ExecutionArgs, mayBeLarge: boolean) => Maybe<ExecutionResult>;

/**
 * Runs valid operations: with graphql's own executor at first, and compiled by graphql-jit once they are hot.
 * One that may be large is compiled at once, since the compiled form builds its result in far less time and memory.
 * An executor serves one schema.
 *
 * Yoga's executor is not used, since it orders fields as they finish, and cold and warm replies would differ.
 */
export function createExecutor(): Executor {
  const ids = new WeakMap<OperationDefinitionNode, number>();
  const plans = new LRUCache<string, Plan>({ max: MAX_COMPILED });
  let serial = 0;

  return (args, mayBeLarge) => {
    const operation = getOperationAST(args.document, args.operationName);
    if (!operation) return execute(args) as Maybe<ExecutionResult>;
    if (!ids.has(operation)) ids.set(operation, serial++);
    const variables = withDefaults(operation, args.variableValues ?? {});
    // Booleans decide `@skip` and `@include`, so each mix of them is another plan.
    const key = `${ids.get(operation)} ${Object.values(variables).map((value) => Number(value === true))}`;
    const plan = plans.get(key) ?? { runs: 0 };
    if (plan.compiled) return plan.compiled(args, variables);

    plans.set(key, plan);
    if (++plan.runs < RUNS_BEFORE_COMPILING && !mayBeLarge) return execute(args) as Maybe<ExecutionResult>;
    plan.compiling ??= compile(args, flatten(args.schema, args.document, operation, variables));
    return plan.compiling.then((compiled) => {
      plan.compiled = compiled;
      return compiled ? compiled(args, variables) : execute(args);
    });
  };
}

/** graphql-jit would refuse an omitted `$x: Int! = 1`. Every declared variable gets a key, in a fixed order. */
function withDefaults({ variableDefinitions = [] }: OperationDefinitionNode, given: Readonly<Variables>): Variables {
  return Object.fromEntries(
    variableDefinitions.map(({ variable: { name }, type, defaultValue }) => [
      name.value,
      Object.hasOwn(given, name.value) ? given[name.value] : defaultValue && defaultOf(type, defaultValue),
    ]),
  );
}

/** An ID that is written as a number keeps its text, since it may have more digits than a number holds. */
function defaultOf(type: TypeNode, value: ConstValueNode): unknown {
  if (type.kind !== Kind.NAMED_TYPE) return defaultOf(type.type, value);
  if (value.kind === Kind.LIST) return value.values.map((item) => defaultOf(type, item));
  return value.kind === Kind.INT && type.name.value === "ID" ? value.value : valueFromASTUntyped(value);
}

/** It is given only a flat, small document: its time doubles with each fragment that spreads the next twice. */
async function compile({ schema }: ExecutionArgs, flat: DocumentNode | undefined): Promise<Compiled | undefined> {
  if (!flat) return undefined;
  const { compileQuery, isCompiledQuery } = await import("graphql-jit");
  const compiled = compileQuery(schema, flat);
  if (!isCompiledQuery(compiled)) return undefined;

  const places: ASTNode[] = [];
  visit(flat, { Field: (field) => void places.push(field), Variable: (variable) => void places.push(variable) });
  // Its errors only imitate graphql's, and would lose their locations on the way out.
  const restore = ({ message, path, originalError, locations }: GraphQLError): GraphQLError => {
    const [at] = locations ?? [];
    const nodes =
      at && places.find(({ loc }) => loc?.startToken.line === at.line && loc.startToken.column === at.column);
    return new GraphQLError(message, { nodes, path, originalError });
  };
  return ({ rootValue, contextValue }, variables) =>
    after(compiled.query(rootValue, contextValue, variables), (result) =>
      result.errors ? { errors: result.errors.map(restore), data: result.data } : result,
    );
}
