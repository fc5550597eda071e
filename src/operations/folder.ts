import {
  type ASTNode,
  type DocumentNode,
  type ExecutableDefinitionNode,
  type FragmentDefinitionNode,
  type GraphQLSchema,
  Kind,
  KnownFragmentNamesRule,
  NoUnusedFragmentsRule,
  NoUnusedVariablesRule,
  type OperationDefinitionNode,
  print,
  type Source,
  visit,
} from "graphql";
import { sha256 } from "../primitives/sha256.ts";
import { withoutClientDirectives } from "./client-directives.ts";
import { isValid, type Locate, type OnFault, type PersistedOperation, RULES, tryParse } from "./operation.ts";
import { outOfRange } from "./ranges.ts";

type Fragments = Map<string, FragmentDefinitionNode>;

/** For an operation that spreads a fragment of a file with a syntax error. The other two would give false faults. */
const RULES_FOR_PART = RULES.filter((rule) => rule !== KnownFragmentNamesRule && rule !== NoUnusedVariablesRule);

/** The operations in a folder's `.graphql` files, which share their fragments. */
export function readGraphqlFiles(
  sources: Source[],
  schema: GraphQLSchema,
  onFault: OnFault,
  onUnusedFault?: OnFault,
): PersistedOperation[] {
  /** The names of the fragments in files that do not parse. */
  const unread = new Set<string>();
  const definitions = sources
    .filter(({ body }) => body.split(/[\r\n]/).some((line) => /^\s*[^\s#]/.test(line)))
    .flatMap((source) => {
      const document = tryParse(source, locateIn(source.name), onFault);
      if (!document) for (const [name] of source.body.matchAll(/(?<=\bfragment\s+)\w+/g)) unread.add(name);
      return document?.definitions ?? [];
    });
  const fragments: Fragments = new Map();
  const operations: OperationDefinitionNode[] = [];
  for (const definition of definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION) {
      operations.push(definition);
    } else if (definition.kind === Kind.FRAGMENT_DEFINITION) {
      const { value: name } = definition.name;
      const twin = fragments.get(name);
      if (twin) onFault(`${originOf(definition)}: the fragment ${name} is also at ${originOf(twin)}`);
      else fragments.set(name, definition);
    } else {
      onFault(`${originOf(definition)}: only queries and fragments belong here, not a schema`);
    }
  }
  if (onUnusedFault) {
    const used = new Set(operations.flatMap((operation) => withFragments(operation, fragments)));
    for (const fragment of fragments.values())
      if (!used.has(fragment)) checkUnused(fragment, fragments, unread, schema, onUnusedFault);
  }
  return operations.flatMap((definition) => toOperation(definition, fragments, unread, schema, onFault) ?? []);
}

function checkUnused(
  fragment: FragmentDefinitionNode,
  fragments: Fragments,
  unread: Set<string>,
  schema: GraphQLSchema,
  onFault: OnFault,
): void {
  const locate = locateIn(originOf(fragment));
  const { document, isPart } = documentOf(fragment, fragments, unread);
  const rules = (isPart ? RULES_FOR_PART : RULES).filter((rule) => rule !== NoUnusedFragmentsRule);
  isValid(schema, document, locate, onFault, rules);
  for (const error of outOfRange(schema, document)) onFault(`${locate(error)}: ${error.message}`);
}

function toOperation(
  written: OperationDefinitionNode,
  fragments: Fragments,
  unread: Set<string>,
  schema: GraphQLSchema,
  onFault: OnFault,
): PersistedOperation | undefined {
  const origin = originOf(written);
  const locate = locateIn(origin);
  if (!written.name) onFault(`${origin}: a persisted query needs a name`);
  const { document, isPart } = documentOf(written, fragments, unread);
  const definition = document.definitions[0] as OperationDefinitionNode;
  if (!isValid(schema, document, locate, onFault, isPart ? RULES_FOR_PART : RULES) || isPart || !definition.name)
    return undefined;

  const bare = visit(document, {
    enter: (node) => ("description" in node && node.description ? { ...node, description: undefined } : undefined),
  });
  const [text, forClients] = [print(bare), print(withTypenames(bare))];
  const texts = new Map([
    [definition.name.value, forClients],
    [sha256(forClients), forClients],
    [sha256(text), text],
  ]);
  return { texts, text, document, definition, origin, locate };
}

/** A definition with the fragments that it uses. It is only a part where one of them lies in an unread file. */
function documentOf(
  written: ExecutableDefinitionNode,
  fragments: Fragments,
  unread: Set<string>,
): { document: DocumentNode; isPart: boolean } {
  const document = withoutClientDirectives({ kind: Kind.DOCUMENT, definitions: withFragments(written, fragments) });
  let isPart = false;
  visit(document, {
    FragmentSpread({ name }): void {
      isPart ||= unread.has(name.value) && !fragments.has(name.value);
    },
  });
  return { document, isPart };
}

function withFragments(first: ExecutableDefinitionNode, fragments: Fragments): DocumentNode["definitions"] {
  const used = new Set([first]);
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
