import { type DocumentNode, isSelectionNode, Kind, separateOperations, visit } from "graphql";

// These speak to a client's cache or compiler, and change nothing that a server sends. Relay's `@arguments` and
// `@argumentDefinitions` are not among them: they give variables their values, which only Relay's compiler can do.
const APOLLO = ["connection", "nonreactive", "unmask", "export"];
const RELAY = [
  "alias",
  "catch",
  "dangerously_unaliased_fixme",
  "inline",
  "no_inline",
  "preloadable",
  "raw_response_type",
  "refetchable",
  "relay",
  "required",
  "throwOnFieldError",
];
const URQL = ["_optional", "_required", "_relayPagination", "_simplePagination", "_unmask"];
const DROPPED = new Set([...APOLLO, ...RELAY, ...URQL]);

const TYPENAME = { kind: Kind.FIELD, name: { kind: Kind.NAME, value: "__typename" } } as const;

/**
 * The document as a client would send it: without those directives, without the fields that Apollo's `@client` keeps
 * local, and without the variables and fragments that only they used. The same object, if it has none.
 */
export function withoutClientDirectives(written: DocumentNode): DocumentNode {
  const stripped = visit(written, {
    enter(node): null | undefined {
      const isLocal = isSelectionNode(node) && node.directives?.some(({ name }) => name.value === "client");
      return isLocal || (node.kind === Kind.DIRECTIVE && DROPPED.has(node.name.value)) ? null : undefined;
    },
    leave: (node) =>
      node.kind === Kind.SELECTION_SET && node.selections.length === 0
        ? { ...node, selections: [TYPENAME] }
        : undefined,
  });
  if (stripped === written) return written;

  const [before, after] = [usesIn(written), usesIn(stripped)];
  const unlessOrphaned = (name: string): null | undefined => (before.has(name) && !after.has(name) ? null : undefined);
  return visit(stripped, {
    VariableDefinition: ({ variable }) => unlessOrphaned(`$${variable.name.value}`),
    FragmentDefinition: ({ name }) => unlessOrphaned(name.value),
  });
}

/** The fragments that its operations reach, and the variables that they use, each with its `$`. */
function usesIn(document: DocumentNode): Set<string> {
  const names = new Set<string>();
  for (const reached of Object.values(separateOperations(document))) {
    visit(reached, {
      VariableDefinition: () => false,
      Variable: ({ name }) => void names.add(`$${name.value}`),
      FragmentSpread: ({ name }) => void names.add(name.value),
    });
  }
  return names;
}
