import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  GraphQLString,
  getNamedType,
  getNullableType,
  isIntrospectionType,
  isLeafType,
  isObjectType,
} from "graphql";
import { inBatches } from "./batches.ts";
import type { Meter } from "./meter.ts";

/** As many as one call to Tiro lists. */
const ENTITIES_PER_BATCH = 200;

type Args = Record<string, unknown>;
type Context = { meter?: Meter } | undefined;
type Resolver = GraphQLFieldResolver<unknown, Context, Args>;

const metered = new WeakSet<Resolver>();
const meteredSchemas = new WeakSet<GraphQLSchema>();

/** Wraps each resolver, so that the context's meter counts its result and can defer it. With no meter, it is unchanged. */
export function meterSchema(schema: GraphQLSchema): void {
  if (meteredSchemas.has(schema)) return;
  meteredSchemas.add(schema);
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      // A schema that is derived from a metered one shares its resolvers.
      if (field.resolve && metered.has(field.resolve)) continue;
      field.resolve = isShortProperty(field) ? undefined : withMeter(field);
      if (field.resolve) metered.add(field.resolve);
    }
  }
}

/**
 * Such a field takes no time, and is counted with its object. Left with no resolver, it is read in place by a compiled
 * operation.
 */
function isShortProperty({ type, resolve = defaultFieldResolver }: GraphQLField<unknown, Context>): boolean {
  const inner = getNullableType(type);
  return resolve === defaultFieldResolver && isLeafType(inner) && inner !== GraphQLString;
}

function withMeter({
  name,
  type,
  extensions,
  resolve: own = defaultFieldResolver,
}: GraphQLField<unknown, Context>): Resolver {
  const resolve = name === "_entities" ? withBatches(own) : own;
  const isLeaf = isLeafType(getNamedType(type));

  function count(value: unknown, meter: Meter, info: GraphQLResolveInfo): unknown {
    if (isLeaf) meter.countLeaf(value);
    else if (Array.isArray(value)) return meter.countList(value, info);
    else if (value != null) meter.countObject(info);
    return value;
  }

  function fail(error: unknown, meter: Meter, info: GraphQLResolveInfo): never {
    meter.countError(error, info);
    throw error;
  }

  function resolveAndCount(
    source: unknown,
    args: Args,
    context: Context,
    info: GraphQLResolveInfo,
    meter: Meter,
  ): unknown {
    let value: unknown;
    try {
      value = resolve(source, args, context, info);
    } catch (error) {
      fail(error, meter, info);
    }
    if (!(value instanceof Promise)) return count(value, meter, info);
    return value.then(
      (settled) => count(settled, meter, info),
      (error) => fail(error, meter, info),
    );
  }

  return (source, args, context, info) => {
    const meter = context?.meter;
    if (!meter) return own(source, args, context, info);
    const { slicer } = meter;
    const shouldYield = isLeaf && !extensions.isCostly ? slicer.shouldScalarYield() : slicer.shouldYield();
    if (!shouldYield) return resolveAndCount(source, args, context, info, meter);
    return slicer.defer(() => resolveAndCount(source, args, context, info, meter));
  };
}

/** Federation's one resolver would look up thousands of entities at once. Here each batch waits for the one before. */
function withBatches(resolve: Resolver): Resolver {
  return (source, args, context, info) => {
    const all = args.representations as unknown[];
    const slicer = context?.meter?.slicer;
    if (!slicer || all.length <= ENTITIES_PER_BATCH) return resolve(source, args, context, info);
    let earlier: Promise<unknown> = Promise.resolve();
    return inBatches(all, ENTITIES_PER_BATCH, (representations) => {
      const entities = earlier.then(() =>
        slicer.defer(() => resolve(source, { representations }, context, info) as unknown[]),
      );
      earlier = entities.then(
        (each) => Promise.allSettled(each),
        () => {},
      );
      return entities;
    });
  };
}
