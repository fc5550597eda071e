import { foldersOf, lastSegment } from "../paths.ts";

export interface Kind {
  pageType: "ENTITY" | "CONCEPT";
  entitySubtype: "PERSON" | "ORGANIZATION" | "PROJECT" | "PRODUCT" | null;
}

export const CONCEPT: Kind = { pageType: "CONCEPT", entitySubtype: null };
export const PERSON: Kind = { pageType: "ENTITY", entitySubtype: "PERSON" };
export const ORGANIZATION: Kind = { pageType: "ENTITY", entitySubtype: "ORGANIZATION" };

const KINDS: [words: RegExp, kind: Kind][] = [
  [/^(?:person|people)$/i, PERSON],
  [/^(?:organi[sz]ations?|company|companies)$/i, ORGANIZATION],
  [/^projects?$/i, { pageType: "ENTITY", entitySubtype: "PROJECT" }],
  [/^products?$/i, { pageType: "ENTITY", entitySubtype: "PRODUCT" }],
  [/^(?:entity|entities)$/i, { pageType: "ENTITY", entitySubtype: null }],
];

/** The kind named by the first of `labels` that names one, or else by the nearest such folder above `path`. */
export function kindOf(labels: string[], path: string): Kind | undefined {
  const folders = foldersOf(path).reverse();
  for (const word of [...labels.map(lastSegment), ...folders]) {
    const match = KINDS.find(([words]) => words.test(word));
    if (match) return match[1];
  }
  return undefined;
}
