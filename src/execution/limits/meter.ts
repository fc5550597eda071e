import { type FieldNode, type GraphQLResolveInfo, getNamedType } from "graphql";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Selections } from "../selections.ts";
import { inBatches } from "./batches.ts";
import {
  FIELDS_PER_ERROR,
  fieldsInObject,
  fieldsInText,
  isLarge,
  objectTypesOf,
  refuseSize,
  type Size,
} from "./size.ts";
import type { TimeSlicer } from "./time-slicer.ts";

/** The executor cannot pause inside a list, so it gets a list with more fields than this in batches. */
const BATCH_FIELDS = 2000;

/** How many fields each object of a field has. A compiled operation reuses its nodes, so these are counted once. */
const widths = new WeakMap<readonly FieldNode[], number>();

/** Counts one result as its resolvers return, and stops the operation before the executor builds more than it may. */
export class Meter implements Size {
  objects = 0;
  fields = 0;
  readonly slicer: TimeSlicer;
  readonly #selections: Selections;

  constructor(selections: Selections, slicer: TimeSlicer) {
    this.#selections = selections;
    this.slicer = slicer;
  }

  countLeaf(value: unknown): void {
    if (typeof value === "string") this.#add(0, fieldsInText(value));
    else if (Array.isArray(value)) this.#add(0, value.length + fieldsInText(value.join("")));
  }

  countObject(info: GraphQLResolveInfo): void {
    this.#add(1, this.#widthOf(info));
  }

  /** Returns the list. A long one's items become promises, which later time slices resolve. */
  countList(items: readonly unknown[], info: GraphQLResolveInfo): Maybe<readonly unknown[]> {
    const width = this.#widthOf(info);
    this.#add(items.length, items.length * width);
    for (const item of items) this.#countIfFailed(item, info);
    if (items.length * width <= BATCH_FIELDS) return items;
    if (this.slicer.hasEnded) return [];
    const split = (): Promise<unknown>[] =>
      inBatches(items, Math.ceil(BATCH_FIELDS / width), (batch) => this.slicer.defer(() => batch));
    // So many promises take time and memory too, so they also wait for a permit or a new slice.
    return this.slicer.shouldYield() ? this.slicer.defer(split) : split();
  }

  /** An error's message may quote an argument, and it locates each of the selections that were merged. */
  countError(error: unknown, { fieldNodes }: GraphQLResolveInfo): void {
    this.#add(0, FIELDS_PER_ERROR + fieldNodes.length + (error instanceof Error ? fieldsInText(error.message) : 0));
  }

  #countIfFailed(item: unknown, info: GraphQLResolveInfo): void {
    if (item instanceof Error) this.countError(item, info);
    else if (item instanceof Promise) {
      const count = (settled: unknown): void => this.#countIfFailed(settled, info);
      item.then(count, count);
    }
  }

  #widthOf({ fieldNodes, returnType }: GraphQLResolveInfo): number {
    let width = widths.get(fieldNodes);
    if (width === undefined) {
      const types = objectTypesOf(this.#selections, getNamedType(returnType));
      width = Math.max(1, ...types.map((type) => fieldsInObject(this.#selections.below(type, fieldNodes))));
      widths.set(fieldNodes, width);
    }
    return width;
  }

  #add(objects: number, fields: number): void {
    this.objects += objects;
    this.fields += fields;
    if (!isLarge(this) || this.slicer.hasEnded) return;
    const tooLarge = refuseSize(this, "reached");
    if (tooLarge) this.slicer.stop(tooLarge);
    else this.slicer.requirePermit();
  }
}
