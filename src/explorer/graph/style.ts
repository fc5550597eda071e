import type { NodeSingular, StylesheetJson } from "cytoscape";

/** Cytoscape draws on a canvas, so the page's colours are read out for it. */
export function graphStyle(): StylesheetJson {
  const css = getComputedStyle(document.body);
  const colour = (name: string): string => css.getPropertyValue(`--${name}`).trim();
  const kindColour = (node: NodeSingular): string => colour(node.data("colour"));
  // Its types know `data(…)` for only some of the properties that take it.
  const data = (name: string): never => `data(${name})` as never;
  return [
    {
      selector: "node, edge",
      style: {
        "z-index-compare": "manual",
        "font-family": css.fontFamily.replaceAll('"', ""),
        "text-wrap": "wrap",
        "overlay-opacity": 0,
      },
    },
    {
      selector: "node",
      style: { label: data("label"), "text-max-width": data("textWidth"), color: colour("text"), "font-size": 13 },
    },
    {
      selector: ".page",
      style: {
        width: data("diameter"),
        height: data("diameter"),
        "background-color": kindColour,
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-outline-color": colour("stage"),
        "text-outline-width": 2,
        "text-events": "yes",
        "underlay-color": kindColour,
        "underlay-padding": 6,
        "underlay-shape": "ellipse",
        "z-index": 3,
      },
    },
    { selector: ".left, .right", style: { "text-valign": "center", "text-margin-y": 0, "text-justification": "auto" } },
    { selector: ".left", style: { "text-halign": "left", "text-margin-x": -6 } },
    { selector: ".right", style: { "text-halign": "right", "text-margin-x": 6 } },
    { selector: ".page.hover", style: { "underlay-opacity": 0.25 } },
    {
      selector: ".focus, .group",
      style: {
        shape: "round-rectangle",
        "corner-radius": "14px",
        height: data("height"),
        "background-color": colour("surface"),
        "font-weight": "bold",

        "text-outline-width": 0,
      },
    },
    {
      selector: ".focus",
      style: {
        "border-width": 3,
        "border-color": kindColour,
        "font-size": 14,
        "text-valign": "center",
        "text-margin-y": 0,
        events: "no",
      },
    },
    {
      selector: ".group",
      style: {
        width: data("width"),
        "border-width": 1,
        "border-color": colour("border"),
        "text-margin-y": 27,
        "z-index": 0,
      },
    },
    { selector: ".group.closed", style: { "text-valign": "center", "text-margin-y": 0, "line-height": 1.3 } },
    { selector: ".group.hover", style: { "border-color": colour("accent"), color: colour("accent") } },
    {
      selector: "edge",
      style: { width: 1, "curve-style": "straight", "line-color": colour("line"), events: "no", "z-index": 1 },
    },
    { selector: ".bridge", style: { "line-opacity": 0.25 } },
    {
      selector: ".tie",
      style: {
        width: 1.4,
        "line-color": colour("line-lit"),
        "source-arrow-color": colour("line-lit"),
        "target-arrow-color": colour("line-lit"),
        color: colour("muted"),
        "font-size": 12,
        "text-background-color": colour("stage"),
        "text-background-opacity": 1,
        "text-background-padding": "2px",
      },
    },
    { selector: ".tie.inferred", style: { "line-style": "dashed" } },
    { selector: ".tie[?goesForth]", style: { "target-arrow-shape": "triangle" } },
    { selector: ".tie[?goesBack]", style: { "source-arrow-shape": "triangle" } },
    { selector: ".step", style: { label: data("label"), "text-margin-x": data("labelOffset") } },
    {
      selector: ".ray",
      style: {
        "curve-style": "unbundled-bezier",
        "edge-distances": "node-position",
        "control-point-weights": data("along"),
        "control-point-distances": data("across"),
        "target-label": data("label"),
        "target-text-offset": data("labelOffset"),
      },
    },
    { selector: "edge.hover", style: { "line-color": colour("accent"), "line-opacity": 1, "z-index": 2 } },
  ];
}
