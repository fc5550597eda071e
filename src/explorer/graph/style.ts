import type { NodeSingular, StylesheetJson } from "cytoscape";

/** Cytoscape draws on a canvas, so the colours of explorer.css are read out for it. */
export function graphStyle(): StylesheetJson {
  const css = getComputedStyle(document.body);
  const colour = (name: string): string => css.getPropertyValue(`--${name}`).trim();
  const kindColour = (node: NodeSingular): string => colour(node.data("colour"));
  return [
    // Cytoscape would draw every page above every link, and a faded one would hide a label.
    {
      selector: "node, edge",
      style: { "z-index-compare": "manual", "font-family": css.fontFamily.replaceAll('"', "") },
    },
    {
      selector: "node",
      style: {
        width: "data(diameter)",
        height: "data(diameter)",
        label: "data(label)",
        "background-color": kindColour,
        "border-width": 2,
        "border-color": colour("stage"),
        color: colour("text"),
        "font-size": 13,
        "text-valign": "bottom",
        "text-margin-y": 5,
        "text-outline-color": colour("stage"),
        "text-outline-width": 3,
        "text-events": "yes",
        "overlay-opacity": 0,
        "z-index": 2,
      },
    },
    {
      selector: "node.faded",
      style: { "background-opacity": 0.13, "text-opacity": 0, "text-events": "no", "z-index": 0 },
    },
    {
      selector: "node.focus, node.hover",
      style: {
        "background-opacity": 1,
        "text-opacity": 1,
        "underlay-color": kindColour,
        "underlay-opacity": 0.2,
        "underlay-padding": 8,
        "underlay-shape": "ellipse",
        "z-index": 3,
      },
    },
    { selector: "node.focus", style: { "font-size": 16, "font-weight": "bold", "text-margin-y": 11 } },
    { selector: "edge", style: { width: 1, "curve-style": "straight", "line-color": colour("line"), events: "no" } },
    { selector: "edge.faded", style: { "line-opacity": 0.22 } },
    {
      selector: "edge.lit",
      style: {
        width: 1.5,
        label: "data(label)",
        "line-color": colour("line-lit"),
        "target-arrow-color": colour("line-lit"),
        color: colour("muted"),
        "font-size": 12,
        "text-rotation": "autorotate",
        "text-background-color": colour("stage"),
        "text-background-opacity": 1,
        "text-background-padding": "3px",
        "z-index": 1,
      },
    },
    { selector: "edge.lit[?isDirectional]", style: { "target-arrow-shape": "triangle" } },
    { selector: "edge.crowded", style: { "text-opacity": 0, "line-opacity": 0.6 } },
    { selector: "edge.hover", style: { "line-color": colour("accent"), "line-opacity": 1, "text-opacity": 1 } },
  ];
}
