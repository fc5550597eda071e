import cytoscape, { type ElementDefinition, type EventObjectNode } from "cytoscape";
import { byId, isNarrow } from "../dom.ts";
import { colourOf, kindOf } from "../kinds.ts";
import { glide } from "./glide.ts";
import { MOST_IN_A_RING } from "./layout.ts";
import { showLegend } from "./legend.ts";
import { compose, type Dot, type Line, type Overview, type Spotlight } from "./scene.ts";
import { graphStyle } from "./style.ts";

export interface Canvas {
  show(overview: Overview, spotlight?: Spotlight): void;
}

const PADDING = 20;
/** Labels are too small to read below this, so a larger picture is left for the reader to pan, or to fit. */
const READABLE_ZOOM = 0.7;

/** `onSelect` is told of a click on a page, and whether Shift was held. */
export function createCanvas(onSelect: (guid: string, isPathEnd: boolean) => void): Canvas {
  const container = byId("graph", HTMLElement);
  const cy = cytoscape({
    container,
    style: graphStyle(),
    minZoom: 0.1,
    maxZoom: 3,
    boxSelectionEnabled: false,
    autounselectify: true,
  });
  /** The view as it was last fitted. While it is unchanged, the reader has not zoomed or panned. */
  let fitted = "";
  let stopGliding: (() => void) | undefined;
  let shown: Parameters<Canvas["show"]> | undefined;

  function show(overview: Overview, spotlight?: Spotlight): void {
    shown = [overview, spotlight];
    // The legend comes first, since its height decides the canvas's.
    showLegend(overview, spotlight);
    cy.resize();
    const size = { width: cy.width() - 2 * PADDING, height: cy.height() - 2 * PADDING };
    const { dots, lines } = compose(overview, spotlight, size);
    const isCrowded = spotlight?.shape === "ring" && (isNarrow() || spotlight.pages.length - 1 > MOST_IN_A_RING);
    const before = new Map(cy.nodes().map((node) => [node.id(), { ...node.position() }]));
    stopGliding?.();
    cy.elements().remove();
    cy.add([...dots.map(toNode), ...lines.map((line) => toEdge(line, isCrowded))]);
    fit(READABLE_ZOOM);
    if (before.size > 0) stopGliding = glide(cy.nodes(), before);
  }

  /** Brings a ring or a chain into view, or else everything, and never enlarges it. */
  function fit(leastZoom: number): void {
    const nodes = cy.nodes().is(".focus") ? cy.nodes().not(".faded") : cy.nodes();
    cy.fit(nodes, PADDING);
    const zoom = Math.min(1, Math.max(leastZoom, cy.zoom()));
    if (zoom !== cy.zoom()) cy.zoom(zoom).center(nodes);
    fitted = JSON.stringify([cy.zoom(), cy.pan()]);
  }

  function zoomBy(factor: number): void {
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  cy.on("tap", "node", ({ target, originalEvent }: EventObjectNode) =>
    onSelect(target.data("guid"), originalEvent?.shiftKey),
  );
  cy.on("mouseover mouseout", "node", ({ target, type }: EventObjectNode) => {
    target.union(target.connectedEdges()).toggleClass("hover", type === "mouseover");
    container.classList.toggle("pointing", type === "mouseover");
  });
  byId("zoom-in", HTMLElement).addEventListener("click", () => zoomBy(1.3));
  byId("zoom-out", HTMLElement).addEventListener("click", () => zoomBy(1 / 1.3));
  byId("fit", HTMLElement).addEventListener("click", () => fit(0));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => cy.style(graphStyle()));
  addEventListener("resize", () => {
    if (shown && container.clientWidth > 0 && fitted === JSON.stringify([cy.zoom(), cy.pan()])) show(...shown);
  });
  return { show };
}

function toNode({ page, label, diameter, state, x, y }: Dot): ElementDefinition {
  const data = { id: `page ${page.guid}`, guid: page.guid, label, diameter, colour: colourOf(kindOf(page)) };
  return { data, position: { x, y }, classes: state };
}

function toEdge({ link, state }: Line, isCrowded: boolean): ElementDefinition {
  const { label, isDirectional, sourcePageGuid, targetPageGuid } = link;
  return {
    data: { source: `page ${sourcePageGuid}`, target: `page ${targetPageGuid}`, label, isDirectional },
    classes: isCrowded && state === "lit" ? "lit crowded" : state,
  };
}
