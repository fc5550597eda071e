// Obsidian's Excalidraw plugin keeps a drawing in a Markdown file.
import type { Property } from "../../document.ts";

const BANNER = /^==⚠.*EXCALIDRAW VIEW.*/im;
const OWN_HEADING = /^#{1,2} (?:Excalidraw Data|Text Elements|Element Links|Embedded Files|Drawing)[ \t]*$/gim;
// A link or a file, after the id of the element that holds it.
const ELEMENT_ID = /^(?:[\da-f]{40}|[\w-]{8}): (?=\[\[|https?:|\$\$)/gm;
const EMBEDDED_FILE = /^[\da-f]{40}: (?!\[\[[^.\]]*\]\]).*/gm;

export function isDrawingMark({ key }: Property): boolean {
  return key === "excalidraw_plugin";
}

/** A drawing's body with only its own text and links. No line moves. */
export function withoutDrawingData(body: string): string {
  return body.replace(BANNER, "").replace(OWN_HEADING, "").replace(EMBEDDED_FILE, "").replace(ELEMENT_ID, "");
}
