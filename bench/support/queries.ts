import type { Operation } from "./server.ts";

/** The pages that have over 20 links and are not hubs. */
export const BUSY_PAGES: string[] = Array.from({ length: 20 }, (_, n) => `p${10 + n}`);
export const HUB = "p0";

// A variable must be used to be declared, so `$nonce` goes to a field that never runs.
const WALK = `query Walk($guid: ID!, $nonce: ID) {
  workspace(guid: "ws_main") {
    page(guid: $guid) {
      guid name description
      links(first: 20) { nodes { guid name mentions(first: 3) { nodes { guid text createdAt } } } }
    }
    unused: page(guid: $nonce) @skip(if: true) { guid }
  }
}`;

let nonce = 0;

/** A page, 20 of its links, and 3 mentions of each. */
export function walk(guid = "p10"): Operation {
  return { query: WALK, variables: { guid } };
}

/** The same walk, in a request unlike any before it. */
export function variedWalk(): Operation {
  return { query: WALK, variables: { ...walk().variables, nonce: String(nonce++) } };
}

/** Selects from the workspace that holds the generated wiki. */
export function select(selection: string): Operation {
  return { query: `{ workspace(guid: "ws_main") { ${selection} } }` };
}
