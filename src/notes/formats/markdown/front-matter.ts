import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import type { Property } from "../../document.ts";
import { LIMITS } from "../../limits.ts";
import type { Problem } from "../../problem.ts";
import { propertyOf } from "./property.ts";

interface Parts {
  properties: Property[];
  body: string;
  /** The line of the file that the body starts on. */
  bodyLine: number;
  problem?: Problem;
}

const OPENING = /^\s*---[ \t]*\n/;
const SECOND_BLOCK = /^\s*---[ \t]*\n[^\s:#][^:\n]*:/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
// YAML would take `up: [[Plan]]` for nested lists, and `see: [[A]], [[B]]` for a mistake.
const BARE_LINKS = /^([^\s:#-][^:\n]*:[ \t]+)(\[\[.*\]\])[ \t]*$/gm;
const TEMPLATE = /^\{\{.*\}\}$/s;

/** Splits a note into its YAML properties and its body. Properties from the first mistake on are left out. */
export function splitFrontMatter(text: string): Parts {
  const first = splitBlock(text);
  if (first.bodyLine === 1 || first.problem || !SECOND_BLOCK.test(first.body)) return first;
  // Some sync tools put a block of their own above the note's. Text between two rules is not one.
  const second = splitBlock(first.body, first.bodyLine);
  if (second.problem) return first;
  const keys = new Set(second.properties.map(({ key }) => key));
  return { ...second, properties: [...first.properties.filter(({ key }) => !keys.has(key)), ...second.properties] };
}

function splitBlock(text: string, line = 1): Parts {
  const start = OPENING.exec(text)?.[0].length;
  const closing = start === undefined ? null : CLOSING.exec(text.slice(start));
  if (start === undefined || !closing) return { properties: [], body: text, bodyLine: line };

  const end = start + closing.index;
  const firstLine = linesIn(text, 0, start) + line;
  return {
    ...readYaml(text.slice(start, end), firstLine),
    body: text.slice(end + closing[0].length + 1),
    bodyLine: firstLine + linesIn(text, start, end) + 1,
  };
}

function readYaml(written: string, firstLine: number): Pick<Parts, "properties" | "problem"> {
  const properties: Property[] = [];
  const stop = (line: number, reason: string): Pick<Parts, "properties" | "problem"> => ({
    properties,
    problem: { kind: "frontMatter", line, message: `the front matter ${reason}; it is ignored from here on` },
  });
  if (written.length > LIMITS.frontMatterCharacters) return stop(firstLine, "is too long");

  const yaml = written.replace(BARE_LINKS, (_, key, links) => key + JSON.stringify(links));
  const document = parseDocument(yaml, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  const { contents, errors } = document;
  const mistakeAt = Math.min(errors[0]?.pos[0] ?? Infinity, errors.length > 0 ? yaml.length - 1 : Infinity);
  const reader = new ValueReader(document, yaml);
  let [line, offset] = [firstLine, 0];
  for (const { key, value } of isMap(contents) ? contents.items : []) {
    if (!isScalar(key)) continue;
    if ((value ?? key).range[2] > mistakeAt) break;
    line += linesIn(yaml, offset, key.range[0]);
    offset = key.range[0];
    const values = reader.textsOf(value);
    if (reader.isSpent) return stop(line, "nests or repeats too much");
    properties.push(propertyOf(String(key.value), values, line, isSeq(value) ? "list" : "value"));
  }
  if (errors.length > 0) return stop(firstLine + linesIn(yaml, 0, mistakeAt), "is not YAML");
  if (contents && !isMap(contents) && !(isScalar(contents) && !contents.value)) {
    return stop(firstLine, "is not of the form `name: value`");
  }
  return { properties };
}

/** Flattens YAML values to text, under a budget: a few lines of aliases can stand for a billion values. */
class ValueReader {
  readonly #document: Document;
  readonly #yaml: string;
  #aliasesLeft = 100;
  #charactersLeft = 2 * LIMITS.frontMatterCharacters;

  constructor(document: Document, yaml: string) {
    this.#document = document;
    this.#yaml = yaml;
  }

  get isSpent(): boolean {
    return this.#aliasesLeft < 0 || this.#charactersLeft < 0;
  }

  textsOf(node: unknown): string[] {
    if (this.isSpent || !isNode(node)) return [];
    if (isAlias(node)) {
      this.#aliasesLeft--;
      return this.textsOf(node.resolve(this.#document));
    }
    const written = this.#yaml.slice(node.range?.[0], node.range?.[1]);
    if (isScalar(node)) return node.type === "PLAIN" && /^(?:~|null)$/.test(written) ? [] : this.#take(node.value);
    if (/^\[\[[^[\]]*\]\]$/.test(written) || TEMPLATE.test(written)) return this.#take(written);
    if (isSeq(node)) return node.items.flatMap((item) => this.textsOf(item));
    // A participant may be a record of a name, an address and so on.
    if (node.has("name")) return this.textsOf(node.get("name", true));
    return node.items.flatMap((pair) => this.textsOf(pair.value));
  }

  #take(value: unknown): string[] {
    const text = String(value ?? "").trim();
    this.#charactersLeft -= text.length + 1;
    return text ? [text.normalize("NFC")] : [];
  }
}

function linesIn(text: string, start: number, end: number): number {
  let lines = 0;
  for (let at = start; at < end; at++) if (text[at] === "\n") lines++;
  return lines;
}
