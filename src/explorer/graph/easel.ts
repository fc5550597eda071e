// Where a view and the graph meet: the view learns how much fits, and says what to draw.
import { useLayoutEffect } from "preact/hooks";
import { here, type Visit } from "../navigation/visit.ts";
import { Store, useStore } from "../store.ts";
import type { Size } from "./geometry.ts";
import type { Scene } from "./scene.ts";
import { roomForGroups } from "./shapes/groups.ts";
import { roomForScatter } from "./shapes/scatter.ts";
import { roomForStar } from "./shapes/star.ts";

export const easel = new Store<{ scene: Scene; visit: Visit } | undefined>(undefined);
export const canvasSize = new Store<Size>({ width: 700, height: 600 });

/** Draws a scene. While a view has none yet, the last one stays, so that it glides into the next. */
export function useScene(scene: Scene | false | null | undefined): void {
  useLayoutEffect(() => {
    if (scene) easel.set({ scene, visit: here.value.visit });
  });
}

/** How many pages, groups or neighbours the canvas can show with every name legible. */
export function useRoom(): Record<"scatter" | "groups" | "star", number> {
  const size = useStore(canvasSize);
  return { scatter: roomForScatter(size), groups: roomForGroups(size), star: roomForStar(size) };
}
