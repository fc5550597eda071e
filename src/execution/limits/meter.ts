import { type FieldNode, type GraphQLResolveInfo, getNamedType } from "graphql";
import type { Maybe } from "../../primitives/maybe.ts";
import type { Selections } from "../selections.ts";
import type { Pace } from "./pace.ts";
import {
  FIELDS_PER_ERROR,
  fieldsInObject,
  fieldsInText,
  isLarge,
  objectTypesOf,
  refuseSize,
  type Size,
} from "./size.ts";
import { inSlices } from "./slices.ts";

/** The executor walks a list to its end, so a list with more fields than this is handed to it in slices. */
const SLICE_FIELDS = 2000;

/** By a field's merged selections, which a compiled operation keeps from one run to the next. */
const widths = new WeakMap<readonly FieldNode[], number>();

/** Counts one run's result as its resolvers return, and stops the run before the executor builds more than it may. */
export class Meter implements Size {
  objects = 0;
  fields = 0;
  readonly pace: Pace;
  readonly #selections: Selections;

  constructor(selections: Selections, pace: Pace) {
    this.#selections = selections;
    this.pace = pace;
  }

  countLeaf(value: unknown): void {
    if (typeof value === "string") this.#add(0, fieldsInText(value));
    else if (Array.isArray(value)) this.#add(0, value.length + fieldsInText(value.join("")));
  }

  countObject(info: GraphQLResolveInfo): void {
    this.#add(1, this.#widthOf(info));
  }

  /** Gives the list, in which the items of a long one have become promises for later turns. */
  countList(items: readonly unknown[], info: GraphQLResolveInfo): Maybe<readonly unknown[]> {
    const width = this.#widthOf(info);
    this.#add(items.length, items.length * width);
    for (const item of items) this.#countIfFailed(item, info);
    if (items.length * width <= SLICE_FIELDS) return items;
    if (this.pace.hasEnded) return [];
    // So many promises take time and memory too, so a run that has just grown large makes them once it has a lane.
    return this.pace.inTurn(() =>
      inSlices(items, Math.ceil(SLICE_FIELDS / width), (slice) => this.pace.later(() => slice)),
    );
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
    if (!isLarge(this) || this.pace.hasEnded) return;
    const tooLarge = refuseSize(this, "reached");
    if (tooLarge) this.pace.stop(tooLarge);
    else this.pace.needLane();
  }
}
