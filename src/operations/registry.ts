import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type GraphQLSchema, Source } from "graphql";
import { StartError } from "../errors.ts";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";
import { readGraphqlFiles } from "./folder.ts";
import builtInManifest from "./generated/persisted-documents.json" with { type: "json" };
import { bareId, readManifest } from "./manifest.ts";
import type { PersistedOperation } from "./operation.ts";

const TOOLS = fileURLToPath(new URL("src/operations/tools", PACKAGE_ROOT));
const GRAPHQL_FILE = /\.(graphql|gql)$/i;

/** Every persisted query: the built-in ones, then the operator's. All are valid, and no id has two meanings. */
export class Registry {
  readonly operations: PersistedOperation[];
  readonly #byId = new Map<string, { text: string; operation?: PersistedOperation }>();
  readonly #texts: Set<string>;

  constructor(paths: string[], schema: GraphQLSchema) {
    this.operations = [TOOLS, ...new Set(paths)].flatMap((path) => readPath(path, schema));
    // Code Generator has validated these, the explorer's among them.
    for (const [id, text] of Object.entries(builtInManifest)) this.#byId.set(bareId(id), { text });
    for (const operation of this.operations) {
      for (const [id, text] of operation.texts) {
        const twin = this.#byId.get(id);
        if (twin && twin.text !== text) {
          throw new StartError(
            `${operation.origin}: ${id} already names the query at ${twin.operation?.origin ?? "a built-in id"}`,
          );
        }
        this.#byId.set(id, { text, operation });
      }
    }
    this.#texts = new Set([...this.#byId.values()].map(({ text }) => text));
  }

  /** The text that a client gets for `id`. */
  textOf(id: string): string | undefined {
    return this.#byId.get(bareId(id))?.text;
  }

  /** The operation with that id or, failing that, with that name in a manifest. */
  find(idOrName: string): PersistedOperation | undefined {
    const named = (operation: PersistedOperation): boolean => operation.definition.name?.value === idOrName;
    return this.#byId.get(bareId(idOrName))?.operation ?? this.operations.find(named);
  }

  holdsText(text: string): boolean {
    return this.#texts.has(text);
  }
}

function readPath(path: string, schema: GraphQLSchema): PersistedOperation[] {
  const isFolder = attempt(path, () => statSync(path).isDirectory());
  if (!isFolder && !GRAPHQL_FILE.test(path)) return readManifest(path, readText(path), schema);
  const sources = (isFolder ? graphqlFilesIn(path) : [path]).map((file) => new Source(readText(file), file));
  const operations = readGraphqlFiles(sources, schema);
  if (operations.length === 0) throw new StartError(`${path}: no .graphql file with a query is there`);
  return operations;
}

/** Hidden entries are editors' and systems' droppings, such as `.#a.graphql` and `._a.graphql`. */
function graphqlFilesIn(folder: string): string[] {
  const names = attempt(folder, () => readdirSync(folder)).filter(
    (name) => !name.startsWith(".") && name !== "node_modules",
  );
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (attempt(path, () => statSync(path, { throwIfNoEntry: false })?.isDirectory())) return graphqlFilesIn(path);
    return GRAPHQL_FILE.test(name) ? [path] : [];
  });
}

export function readText(file: string): string {
  return attempt(file, () => new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)));
}

function attempt<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      ENOENT: "no such file or folder",
      ERR_ENCODING_INVALID_ENCODED_DATA: "not UTF-8 text",
    };
    throw new StartError(`${path}: ${causes[code ?? ""] ?? `could not be read (${code})`}`);
  }
}
