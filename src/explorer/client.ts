// All that a frontend needs to run persisted queries: a hash and variables go out, typed data and errors come back.
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { isWikiError } from "../errors.ts";

/** The gateway's own token, or the caller's Tiro API key under `--passthrough`. */
export type CredentialKind = "token" | "key";

export interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string; path?: (string | number)[] }[];
}

/** The gateway wants a credential, or another one than it was sent. */
export class CredentialError extends Error {
  readonly kind: CredentialKind;
  readonly wasRefused: boolean = credential !== undefined;

  constructor(kind: CredentialKind) {
    super(`The gateway needs a ${kind}.`);
    this.kind = kind;
  }
}

/** Never stored, so a reload forgets it. */
let credential: { kind: CredentialKind; secret: string } | undefined;

export function setCredential(kind: CredentialKind, secret: string): void {
  credential = { kind, secret };
}

export async function query<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Reply<Data>> {
  // Code Generator leaves the hash out of the document's type.
  const { hash } = (document as unknown as { __meta__: { hash: string } }).__meta__;
  const response = await fetch("graphql", {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(credential && { authorization: `Bearer ${credential.secret}` }),
    },
    body: JSON.stringify({ documentId: `sha256:${hash}`, variables }),
    signal,
  }).catch((cause: unknown) => {
    throw new Error("The gateway could not be reached.", { cause });
  });
  if (response.status === 401) throw new CredentialError("token");
  const reply: Reply<Data> = await response.json().catch((cause: unknown) => {
    throw new Error(`The gateway's reply, with HTTP status ${response.status}, could not be read.`, { cause });
  });
  if (credential?.kind === "key" && reply.errors?.some((error) => isWikiError(error, "UNAUTHENTICATED"))) {
    throw new CredentialError("key");
  }
  return reply;
}

/** The part of a reply that a view cannot do without. Where it is null, this throws the error that says why. */
export function required<Data, Part>(reply: Reply<Data>, pick: (data: Data) => Part | null | undefined): Part {
  const part = reply.data && pick(reply.data);
  if (part == null) throw reply.errors?.[0] ?? new Error("The gateway's reply held no data.");
  return part;
}
