import { fileURLToPath } from "node:url";
import { type GraphQLSchema, Source } from "graphql";
import { StartError } from "../errors.ts";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";
import { graphqlFilesAt, isMissing, readText } from "./files.ts";
import { readGraphqlFiles } from "./folder.ts";
import builtInManifest from "./generated/persisted-documents.json" with { type: "json" };
import { bareId, readManifest } from "./manifest.ts";
import { type OnFault, type PersistedOperation, stopAtFault } from "./operation.ts";

const TOOLS = fileURLToPath(new URL("src/operations/tools", PACKAGE_ROOT));

interface Reporters {
  onFault: OnFault;
  onUnusedFault?: OnFault;
  onEmpty: OnFault;
}

/** Every persisted query: the built-in ones, then the operator's. All are valid, and no id has two meanings. */
export class Registry {
  operations: PersistedOperation[];
  /** Those of `operations` that come from the operator's paths. */
  added: PersistedOperation[];
  /** Moves whenever an id may have changed its meaning. */
  revision = 0;
  #byId = new Map<string, { text: string; operation?: PersistedOperation }>();
  #texts: Set<string>;

  /**
   * A fragment that no operation uses never runs, so it is validated only for `onUnusedFault`. `onEmpty` is told of a
   * path that is missing, or whose `.graphql` files hold no operation.
   */
  constructor(
    paths: string[],
    schema: GraphQLSchema,
    onFault: OnFault = stopAtFault,
    onUnusedFault?: OnFault,
    onEmpty: OnFault = onFault,
  ) {
    this.added = [...new Set(paths)].flatMap((path) => readPath(path, schema, { onFault, onUnusedFault, onEmpty }));
    this.operations = [...builtInFor(schema), ...this.added];
    // Code Generator has validated these, the explorer's among them.
    for (const [id, text] of Object.entries(builtInManifest)) this.#byId.set(bareId(id), { text });
    for (const operation of this.operations) {
      for (const [id, text] of operation.texts) {
        const twin = this.#byId.get(id);
        if (!twin || twin.text === text) this.#byId.set(id, { text, operation });
        else
          onFault(`${operation.origin}: ${id} already names the query at ${twin.operation?.origin ?? "a built-in id"}`);
      }
    }
    this.#texts = new Set([...this.#byId.values()].map(({ text }) => text));
  }

  /** Takes on the contents of `next`, all at once. */
  replaceWith(next: Registry): void {
    this.operations = next.operations;
    this.added = next.added;
    this.#byId = next.#byId;
    this.#texts = next.#texts;
    this.revision++;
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

const builtIn = new WeakMap<GraphQLSchema, PersistedOperation[]>();

/** The package's own files never change, so neither a reload nor a second gateway validates them again. */
function builtInFor(schema: GraphQLSchema): PersistedOperation[] {
  const operations = builtIn.get(schema) ?? readPath(TOOLS, schema, { onFault: stopAtFault, onEmpty: stopAtFault });
  builtIn.set(schema, operations);
  return operations;
}

function readPath(path: string, schema: GraphQLSchema, reporters: Reporters): PersistedOperation[] {
  const { onFault, onUnusedFault, onEmpty } = reporters;
  if (isMissing(path)) {
    onEmpty(`${path}: no such file or folder`);
    return [];
  }
  let isFaulty = false;
  const report: OnFault = (message) => {
    isFaulty = true;
    onFault(message);
  };
  /** A path or file that cannot be read is one fault, and the others are still read. */
  function unlessUnreadable<Item>(read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof StartError)) throw error;
      report(error.message);
      return [];
    }
  }

  return unlessUnreadable(() => {
    const files = graphqlFilesAt(path);
    if (!files) return readManifest(path, readText(path), schema, report);
    const sources = files.flatMap((file) => unlessUnreadable(() => [new Source(readText(file), file)]));
    const operations = readGraphqlFiles(sources, schema, report, onUnusedFault);
    if (operations.length === 0 && !isFaulty) onEmpty(`${path}: no .graphql file with a query is there`);
    return operations;
  });
}
