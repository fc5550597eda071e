import { type OperationDefinitionNode, TokenKind, type VariableDefinitionNode } from "graphql";

/** A definition's description string, or else the comment on the lines right above it. */
export function descriptionOf(node: OperationDefinitionNode | VariableDefinitionNode): string | undefined {
  return node.description?.value.trim() || commentAbove(node) || undefined;
}

function commentAbove({ loc }: OperationDefinitionNode | VariableDefinitionNode): string {
  const lines: string[] = [];
  for (let token = loc?.startToken; token?.prev?.kind === TokenKind.COMMENT; token = token.prev) {
    const comment = token.prev;
    const trailsOtherCode = comment.prev?.line === comment.line;
    const isLoaderImport = /^\s*import\s.*["']/.test(comment.value);
    if (comment.line !== token.line - 1 || trailsOtherCode || isLoaderImport) break;
    lines.unshift(comment.value.trim());
  }
  return lines.join("\n").trim();
}
