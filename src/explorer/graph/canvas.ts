import cytoscape, { type EventObjectNode } from "cytoscape";
import type { Place } from "../navigation/place.ts";
import type { Visit } from "../navigation/visit.ts";
import { keep } from "../navigation/visit.ts";
import type { Point, Size } from "./geometry.ts";
import { glide } from "./glide.ts";
import type { Scene } from "./scene.ts";
import { chain } from "./shapes/chain.ts";
import { groups } from "./shapes/groups.ts";
import { scatter } from "./shapes/scatter.ts";
import { star } from "./shapes/star.ts";
import { graphStyle } from "./style.ts";

export interface Canvas {
  show(scene: Scene, size: Size, visit: Visit): void;
  zoomBy(factor: number): void;
  fit(): void;
  destroy(): void;
}

/** How a visit's picture stands, for Back and for when the wiki changes under it. */
interface Picture {
  /** While this is the same, so is the picture, though it may gain and lose pages. */
  key: string;
  positions: Map<string, Point>;
  /** Present once the reader has zoomed or panned. */
  view?: { zoom: number; pan: Point };
}

export const PADDING = 12;
/** Names are too small to read below this, so a picture that would need less is left for the reader to pan. */
const READABLE_ZOOM = 0.8;
const SHAPES = { scatter, groups, star, chain };

/** `onSelect` is told of a click on a page or a group, and whether Shift was held. */
export function createCanvas(container: HTMLElement, onSelect: (place: Place, isShifted: boolean) => void): Canvas {
  const cy = cytoscape({
    container,
    style: graphStyle(),
    minZoom: 0.3,
    maxZoom: 3,
    boxSelectionEnabled: false,
    autounselectify: true,
    autoungrabify: true,
  });
  /** Keeps the zoom of the picture that is shown with its visit. */
  let keepView: ((view: Picture["view"]) => void) | undefined;
  let stopGliding: (() => void) | undefined;

  function show(scene: Scene, size: Size, visit: Visit): void {
    const key = JSON.stringify([scene.part, size]);
    const name = `${scene.shape} picture`;
    const kept = visit.kept[name] as Picture | undefined;
    const { view, positions = new Map() } = kept?.key === key ? kept : {};
    const elements = SHAPES[scene.shape](scene, size, positions);
    const before = new Map(cy.nodes().map((node) => [node.id(), { ...node.position() }]));

    keepView = undefined;
    stopGliding?.();
    cy.resize();
    cy.elements().remove();
    cy.add(elements);
    if (view) cy.viewport(structuredClone(view));
    else fit();
    const placed = new Map(cy.nodes().map((node) => [node.id(), { ...node.position() }]));
    keepView = (view) => keep(visit, name, { key, view, positions: placed } satisfies Picture);
    keepView(view);
    if (before.size > 0) stopGliding = glide(cy.nodes(".page"), before);
  }

  /** Brings everything into view, as far as it stays legible, and never enlarges it. */
  function fit(): void {
    cy.fit(undefined, PADDING / 2);
    cy.zoom(Math.min(1, Math.max(READABLE_ZOOM, cy.zoom()))).center();
    keepView?.(undefined);
  }

  cy.on("viewport", () => keepView?.({ zoom: cy.zoom(), pan: { ...cy.pan() } }));
  cy.on("tap", "node", ({ target, originalEvent }: EventObjectNode) =>
    onSelect({ page: target.data("page"), cluster: target.data("cluster") }, originalEvent?.shiftKey),
  );
  cy.on("mouseover mouseout", "node", ({ target, type }: EventObjectNode) => {
    target.union(target.connectedEdges()).toggleClass("hover", type === "mouseover");
    container.classList.toggle("pointing", type === "mouseover");
  });
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  const restyle = (): void => void cy.style(graphStyle());
  scheme.addEventListener("change", restyle);

  return {
    show,
    fit,
    zoomBy(factor): void {
      cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
    },
    destroy(): void {
      stopGliding?.();
      scheme.removeEventListener("change", restyle);
      cy.destroy();
    },
  };
}
