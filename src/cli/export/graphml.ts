import { EDGE_ATTRIBUTES, type Graph, NODE_ATTRIBUTES, type Value } from "./graph.ts";
import { joinValues, XML_DECLARATION, xml } from "./xml.ts";

export function* graphml({ name, nodes, edges }: Graph): Generator<string> {
  yield XML_DECLARATION;
  yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">';
  yield '<key id="workspace" for="graph" attr.name="name" attr.type="string"/>';
  // `label` repeats the name, for programs that draw it beside the node.
  yield* keys("node", { label: "string", ...NODE_ATTRIBUTES });
  yield* keys("edge", EDGE_ATTRIBUTES);
  yield '<graph edgedefault="directed">';
  yield data({ workspace: name });
  for (const { key, attributes } of nodes)
    yield `${xml`<node id="${key}">`}${data({ label: attributes.name, ...attributes })}</node>`;
  for (const { key, source, target, attributes } of edges)
    yield `${xml`<edge id="${key}" source="${source}" target="${target}">`}${data(attributes)}</edge>`;
  yield "</graph>";
  yield "</graphml>";
}

function keys(owner: "node" | "edge", types: Record<string, string>): string[] {
  return Object.entries(types).map(
    ([name, type]) => xml`<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>`,
  );
}

function data(attributes: Record<string, Value>): string {
  return joinValues(attributes, (name, value) => xml`<data key="${name}">${value}</data>`);
}
