import { EDGE_ATTRIBUTES, type Graph, NODE_ATTRIBUTES, type Value } from "./graph.ts";
import { joinValues, XML_DECLARATION, xml } from "./xml.ts";

export function* gexf({ name, nodes, edges }: Graph): Generator<string> {
  yield XML_DECLARATION;
  yield '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">';
  yield xml`<meta><creator>tiro-graph</creator><description>${name}</description></meta>`;
  yield '<graph defaultedgetype="directed">';
  yield* declarations("node", NODE_ATTRIBUTES);
  yield* declarations("edge", EDGE_ATTRIBUTES);
  yield "<nodes>";
  for (const { key, attributes } of nodes)
    yield `${xml`<node id="${key}" label="${attributes.name}">`}${values(attributes)}</node>`;
  yield "</nodes>";
  yield "<edges>";
  for (const { key, source, target, attributes } of edges) {
    const start = xml`<edge id="${key}" source="${source}" target="${target}" label="${attributes.linkType}">`;
    yield `${start}${values(attributes)}</edge>`;
  }
  yield "</edges>";
  yield "</graph>";
  yield "</gexf>";
}

function* declarations(owner: "node" | "edge", types: Record<string, string>): Generator<string> {
  yield xml`<attributes class="${owner}">`;
  for (const [name, type] of Object.entries(types)) yield xml`<attribute id="${name}" title="${name}" type="${type}"/>`;
  yield "</attributes>";
}

function values(attributes: Record<string, Value>): string {
  const written = joinValues(attributes, (name, value) => xml`<attvalue for="${name}" value="${value}"/>`);
  return `<attvalues>${written}</attvalues>`;
}
