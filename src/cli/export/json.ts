import type { Graph } from "./graph.ts";

const OPTIONS = { type: "directed", multi: true, allowSelfLoops: true };

/** The form that graphology's `Graph.from` reads, with one node or edge on each line. */
export function* json({ name, nodes, edges }: Graph): Generator<string> {
  yield `{"attributes":${JSON.stringify({ name })},"options":${JSON.stringify(OPTIONS)},"nodes":[`;
  yield* items(nodes);
  yield '],"edges":[';
  yield* items(edges);
  yield "]}";
}

function* items(list: Iterable<object>): Generator<string> {
  let previous: string | undefined;
  for (const item of list) {
    if (previous) yield `${previous},`;
    previous = JSON.stringify(item);
  }
  if (previous) yield previous;
}
