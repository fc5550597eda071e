// All that a frontend needs to run persisted queries: a hash and variables go out, typed data and errors come back.
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { isWikiError } from "../../errors.ts";
import { authorization, refuse, session } from "../session/session.ts";

export interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string; path?: (string | number)[] }[];
  /** Under `--stale-if-error`, the reply is from the mirror since Tiro is down. */
  extensions?: { stale?: object };
}

/** No GraphQL reply came: the gateway is down, or a proxy answered in its place. */
export class Unreachable extends Error {}

export function idOf(document: object): string {
  // Code Generator leaves the hash out of the document's type.
  return `sha256:${(document as { __meta__: { hash: string } }).__meta__.hash}`;
}

export async function query<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  signal: AbortSignal,
): Promise<Reply<Data>> {
  const unreachable = (cause: unknown): never => {
    throw new Unreachable("The gateway could not be reached.", { cause });
  };
  const response = await fetch("graphql", {
    method: "POST",
    headers: { "content-type": "application/json", ...(await authorization()) },
    body: JSON.stringify({ documentId: idOf(document), variables }),
    signal,
  }).catch(unreachable);
  const reply: Reply<Data> = await response.json().catch(unreachable);

  const { setup, credential } = session.value;
  const isKeyRefused =
    setup?.access === "passthrough" && reply.errors?.some((error) => isWikiError(error, "UNAUTHENTICATED"));
  if (response.status === 401 || isKeyRefused) refuse();
  else if (response.status === 403 && setup?.access === "oidc") refuse("That account may not use this gateway.");
  else if (credential) credential.hasWorked = true;
  return reply;
}

/** The part of a reply that a view cannot do without. Where it is null, this throws the error that says why. */
export function required<Data, Part>(reply: Reply<Data>, pick: (data: Data) => Part | null | undefined): Part {
  const part = reply.data && pick(reply.data);
  if (part == null) throw reply.errors?.[0] ?? new Error("The gateway's reply held no data.");
  return part;
}
