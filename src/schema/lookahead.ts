import {
  GraphQLIncludeDirective,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  getDirectiveValues,
  Kind,
  type SelectionSetNode,
} from "graphql";

/** Whether the field that is being resolved selects any field whose name passes `test`. It saves calls for what is not shown. */
export function selects(
  { fragments, variableValues, fieldNodes }: GraphQLResolveInfo,
  test: (name: string) => boolean,
): boolean {
  // Most often it is the first, and plainly written.
  const first = fieldNodes[0]?.selectionSet?.selections[0];
  if (first?.kind === Kind.FIELD && !first.directives?.length && test(first.name.value)) return true;
  const seen = new Set<SelectionSetNode>();
  const holds = (set: SelectionSetNode | undefined): boolean => {
    if (!set || seen.has(set)) return false;
    seen.add(set);
    return set.selections.some((node) => {
      if (getDirectiveValues(GraphQLSkipDirective, node, variableValues)?.if === true) return false;
      if (getDirectiveValues(GraphQLIncludeDirective, node, variableValues)?.if === false) return false;
      if (node.kind === Kind.FIELD) return test(node.name.value);
      return holds((node.kind === Kind.FRAGMENT_SPREAD ? fragments[node.name.value] : node)?.selectionSet);
    });
  };
  return fieldNodes.some(({ selectionSet }) => holds(selectionSet));
}
