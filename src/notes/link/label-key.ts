import { personKey } from "../annotate/names.ts";
import { numberOf } from "../ids.ts";

/** Stands for a label where it is stored, since a label may be any words from a passage that must not be kept. */
export function labelKey(label: string): number {
  return numberOf(personKey(label), 48);
}
