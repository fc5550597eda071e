import {
  type ASTNode,
  type DocumentNode,
  type FragmentDefinitionNode,
  type GraphQLSchema,
  Kind,
  type OperationDefinitionNode,
  print,
  type Source,
  visit,
} from "graphql";
import { StartError } from "../errors.ts";
import { sha256 } from "../primitives/sha256.ts";
import { type Locate, type PersistedOperation, parseOrStop, validateOrStop } from "./operation.ts";

type Fragments = Map<string, FragmentDefinitionNode>;

/** The operations in a folder's `.graphql` files, which share their fragments. */
export function readGraphqlFiles(sources: Source[], schema: GraphQLSchema): PersistedOperation[] {
  const definitions = sources
    .filter(({ body }) => body.split(/[\r\n]/).some((line) => /^\s*[^\s#]/.test(line)))
    .flatMap((source) => parseOrStop(source, locateIn(source.name)).definitions);
  const fragments: Fragments = new Map();
  const operations: OperationDefinitionNode[] = [];
  for (const definition of definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION) {
      operations.push(definition);
    } else if (definition.kind === Kind.FRAGMENT_DEFINITION) {
      const { value: name } = definition.name;
      const twin = fragments.get(name);
      if (twin) throw new StartError(`${originOf(definition)}: the fragment ${name} is also at ${originOf(twin)}`);
      fragments.set(name, definition);
    } else {
      throw new StartError(`${originOf(definition)}: only queries and fragments belong here, not a schema`);
    }
  }
  return operations.map((definition) => toOperation(definition, fragments, schema));
}

function toOperation(
  definition: OperationDefinitionNode,
  fragments: Fragments,
  schema: GraphQLSchema,
): PersistedOperation {
  const origin = originOf(definition);
  if (!definition.name) throw new StartError(`${origin}: a persisted query needs a name`);
  const document: DocumentNode = { kind: Kind.DOCUMENT, definitions: withFragments(definition, fragments) };
  validateOrStop(schema, document, locateIn(origin));

  const bare = visit(document, {
    enter: (node) => ("description" in node && node.description ? { ...node, description: undefined } : undefined),
  });
  const [text, forClients] = [print(bare), print(withTypenames(bare))];
  const texts = new Map([
    [definition.name.value, forClients],
    [sha256(forClients), forClients],
    [sha256(text), text],
  ]);
  return { texts, text, document, definition, origin };
}

function withFragments(operation: OperationDefinitionNode, fragments: Fragments): DocumentNode["definitions"] {
  const used = new Set<OperationDefinitionNode | FragmentDefinitionNode>([operation]);
  // A Set's iterator reaches what is added on the way. An unknown fragment is left for validation to report.
  for (const definition of used) {
    visit(definition, {
      FragmentSpread({ name }): void {
        const fragment = fragments.get(name.value);
        if (fragment) used.add(fragment);
      },
    });
  }
  return [...used];
}

/** A normalizing client drops a fragment's fields from an object that does not say its type. */
function withTypenames(document: DocumentNode): DocumentNode {
  const typename = { kind: Kind.FIELD, name: { kind: Kind.NAME, value: "__typename" } } as const;
  return visit(document, {
    SelectionSet: {
      leave(node, _, parent): ASTNode | undefined {
        const isRoot = (parent as ASTNode).kind === Kind.OPERATION_DEFINITION;
        const hasIt = node.selections.some((s) => s.kind === Kind.FIELD && !s.alias && s.name.value === "__typename");
        return isRoot || hasIt ? undefined : { ...node, selections: [...node.selections, typename] };
      },
    },
  });
}

function originOf({ loc }: ASTNode): string {
  return `${loc?.source.name}:${loc?.startToken.line}`;
}

function locateIn(fallback: string): Locate {
  return ({ source, locations }) => (source && locations?.[0] ? `${source.name}:${locations[0].line}` : fallback);
}
