import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { kindOf } from "../kinds.ts";
import { go, here, type Visit } from "../navigation/visit.ts";
import { Swatch } from "../parts/page-row.tsx";
import { useStore } from "../store.ts";
import { useWiki } from "../wiki.ts";
import { type Canvas, createCanvas, PADDING } from "./canvas.ts";
import { canvasSize, easel } from "./easel.ts";

/** The graph, with a line that says what its colours mean and how much it holds. */
export function Stage({ visit, isLive }: { visit: Visit; isLive: boolean }): VNode {
  const { workspace } = useWiki();
  const container = useRef<HTMLDivElement>(null);
  const canvas = useRef<Canvas>(null);
  const drawn = useStore(easel);
  const size = useStore(canvasSize);
  const scene = drawn?.visit === visit ? drawn.scene : undefined;

  useLayoutEffect(() => {
    const element = container.current as HTMLDivElement;
    canvas.current = createCanvas(element, (place, isShifted) => {
      const { page } = here.value.place;
      go({ workspace, ...(isShifted && page && place.page ? { page, to: place.page } : place) });
    });
    const observer = new ResizeObserver(() => measure(element));
    observer.observe(element);
    return () => {
      observer.disconnect();
      canvas.current?.destroy();
      easel.set(undefined);
    };
  }, [workspace]);

  // A view gives its scene anew each time it renders, so the two are compared by what they hold.
  const content = JSON.stringify(scene && [visit.id, scene.shape, scene.pages, scene.links, scene.groups]);

  useLayoutEffect(() => {
    // Another view may give the canvas another width, and this then runs again.
    if (container.current && !measure(container.current) && scene) canvas.current?.show(scene, size, visit);
  }, [content, size]);

  const kinds = [...new Set(scene?.pages.map(kindOf))].sort();
  return (
    <figure class={scene?.pages.length === 0 ? "empty" : undefined}>
      <div class={scene ? "canvas" : "canvas stale"}>
        <div id="graph" ref={container} role="img" aria-label="A graph of the pages that the panel lists" />
      </div>
      <figcaption>
        <ul id="legend" aria-label="Legend">
          {kinds.map((kind) => (
            <li key={kind}>
              <Swatch kind={kind} />
              {kind}
            </li>
          ))}
        </ul>
        <span
          class={isLive ? "live" : "live off"}
          title={isLive ? "Changes show as they happen" : "Changes are not arriving"}
        >
          {isLive ? "Live" : "Not live"}
        </span>
        <p id="caption" role="status">
          {scene?.caption}
        </p>
        {(scene?.previous || scene?.next) && (
          <div class="buttons">
            <button type="button" aria-label="Previous links" aria-disabled={!scene.previous} onClick={scene.previous}>
              ‹
            </button>
            <button type="button" aria-label="Next links" aria-disabled={!scene.next} onClick={scene.next}>
              ›
            </button>
          </div>
        )}
        <div class="buttons">
          <button type="button" class="zoom" aria-label="Zoom out" onClick={() => canvas.current?.zoomBy(1 / 1.3)}>
            −
          </button>
          <button type="button" class="zoom" aria-label="Zoom in" onClick={() => canvas.current?.zoomBy(1.3)}>
            +
          </button>
          <button type="button" onClick={() => canvas.current?.fit()}>
            Fit
          </button>
        </div>
      </figcaption>
    </figure>
  );
}

/** Tells whether the size has changed. A hidden canvas keeps the one it had. */
function measure({ clientWidth, clientHeight }: HTMLElement): boolean {
  const size = { width: clientWidth - 2 * PADDING, height: clientHeight - 2 * PADDING };
  const isNew = clientWidth > 0 && JSON.stringify(size) !== JSON.stringify(canvasSize.value);
  if (isNew) canvasSize.set(size);
  return isNew;
}
