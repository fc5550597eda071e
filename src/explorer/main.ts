// Turns the URL into what is on screen, at the start and after every move.
import { ExplorerOverviewDocument } from "../operations/generated/graphql.ts";
import { query, required } from "./client.ts";
import { byId, fill, isNarrow } from "./dom.ts";
import { createCanvas } from "./graph/canvas.ts";
import type { Overview } from "./graph/scene.ts";
import { overviewPanel } from "./panels/overview.ts";
import { pagePanel } from "./panels/page.ts";
import { pathPanel } from "./panels/path.ts";
import { searchPanel } from "./panels/search.ts";
import type { View } from "./panels/view.ts";
import { currentPlace, go, type Place } from "./place.ts";
import { failure } from "./states/failure.ts";
import { load, loading } from "./states/load.ts";
import { notice } from "./states/notice.ts";
import { loadWorkspaces, showWorkspaces, type Workspaces } from "./workspaces.ts";

const cover = byId("cover", HTMLElement);
const panel = byId("panel", HTMLElement);
const keyword = byId("keyword", HTMLInputElement);

let workspaces: Workspaces | undefined;
let opened: { workspace: string; overview: Overview } | undefined;
let visit = new AbortController();

const canvas = createCanvas((guid, isPathEnd) => {
  const { page } = currentPlace();
  go({ workspace: opened?.workspace, ...(isPathEnd && page ? { page, to: guid } : { page: guid }) });
});

async function render(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const place = currentPlace();
  keyword.value = place.q ?? "";
  const before = opened;
  try {
    const view = await open(place, signal);
    if (!view) return;
    setCover();
    // Within a workspace the last picture stays until the next is ready, so that one glides into the other.
    if (opened !== before && (place.page || place.q)) view.draw();
    panel.scrollTop = 0;
    await load(
      panel,
      signal,
      () =>
        panelOf(place, view).catch((error: unknown) => {
          view.draw();
          throw error;
        }),
      announce,
    );
  } catch (error) {
    if (!signal.aborted) setCover(failure(error, render));
  }
}

/** Loads what every panel of a workspace shares. Where there is nothing to explore, it says so instead. */
async function open(place: Place, signal: AbortSignal): Promise<View | undefined> {
  if (!workspaces) setCover(loading());
  workspaces ??= await loadWorkspaces(signal);
  const workspace = place.workspace ?? workspaces.home;
  showWorkspaces(workspaces, workspace);
  if (!workspace) return setCover(notice("empty", "No workspaces", "This key reaches no workspace."));

  if (opened?.workspace !== workspace) {
    setCover(loading());
    const reply = await query(ExplorerOverviewDocument, { workspace, limit: isNarrow() ? 16 : 50 }, signal);
    opened = { workspace, overview: required(reply, (data) => data.workspace?.graph) };
  }
  const { overview } = opened;
  if (overview.pages.length === 0 && !place.page && !place.q) {
    opened = undefined;
    return setCover(notice("empty", "This wiki has no pages yet", "Pages appear as notes name people and topics."));
  }
  const name = workspaces.all.find(({ guid }) => guid === workspace)?.name ?? workspace;
  const draw: View["draw"] = (spotlight) => signal.aborted || canvas.show(overview, spotlight);
  return { workspace, name, overview, signal, draw };
}

async function panelOf({ page, to, q }: Place, view: View): Promise<Node> {
  if (q) return searchPanel(view, q);
  if (page && to) return pathPanel(view, page, to);
  return page ? pagePanel(view, page) : overviewPanel(view);
}

/** Puts a state in place of the graph and the panel, or with no argument brings them back. */
function setCover(state?: Node): undefined {
  fill(cover, state);
  byId("wiki", HTMLElement).hidden = state !== undefined;
  document.title = "tiro-graph";
  cover.querySelector("input")?.focus();
}

/** Names the new panel in the tab and, unless the reader has moved on to a control, takes the keyboard to it. */
function announce(): void {
  const heading = panel.querySelector("h1");
  if (!heading) return;
  document.title = `${heading.textContent} · tiro-graph`;
  if (navigator.userActivation?.hasBeenActive && document.activeElement === document.body) {
    heading.focus({ preventScroll: true });
  }
}

byId("search", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  keyword.blur();
  go({ workspace: currentPlace().workspace ?? workspaces?.home, q: keyword.value.trim() });
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  keyword.select();
});

// Another credential may reach other workspaces and see other notes.
addEventListener("signin", () => {
  workspaces = opened = undefined;
  void render();
});

addEventListener("popstate", render);
void render();
