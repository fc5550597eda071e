import type { Kind } from "../annotate/kinds.ts";
import type { NoteFacts } from "./facts.ts";
import type { Identity } from "./identities.ts";

/** A page while the notes are being linked. The mirror gets a row for it. */
export interface Page {
  guid: string;
  name: string;
  /** Undefined for a page that is linked to or took part in an event, but that nobody has written. */
  note: NoteFacts | undefined;
  /** Undefined where nothing says. */
  kind: Kind | undefined;
  /** The meetings keep returning to it, and nobody has written it. */
  isTopic: boolean;
  /** It is a topic, or the written page that takes one's place. */
  isOnAgendas: boolean;
  /** For someone who attended or spoke. */
  identity: Identity | undefined;
  /** What else the notes call it, beside the aliases that its file gives. */
  spellings: string[];
  maybeSameAs: Page[];
  /** In both directions. */
  links: Link[];
}

export interface Link {
  source: Page;
  target: Page;
  type: string;
  isDirectional: boolean;
}
