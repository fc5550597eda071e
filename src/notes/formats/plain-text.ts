// Plain text. Nothing in it is markup, except the bullets that people type and a heading's underline.
import { checkLimit, LIMITS } from "../limits.ts";
import { plainText, TextBuilder } from "../text.ts";
import { type OpenBlock, openBlock, outlined } from "./outline.ts";
import type { Reading } from "./readers.ts";
import { markerOf, TypedList } from "./typed-lists.ts";

/** Nobody wraps lines as wide as this, so a longer one is a whole paragraph. */
const WIDEST_WRAP = 120;
const RULE = /^[-=_*]{3,}$/;

export function readPlainText(text: string): Reading {
  const lines = text.split("\n");
  checkLimit(lines.length - 1, LIMITS.lines, "lines");
  const blocks: OpenBlock[] = [];
  const list = new TypedList();
  let open: { block: OpenBlock; text: TextBuilder; indent: number } | undefined;
  function close(): void {
    if (open) blocks.push(Object.assign(open.block, open.text.build()));
    open = undefined;
  }

  for (const [index, written] of lines.entries()) {
    const line = written.replace(/\s+/g, " ").trim();
    if (!line || RULE.test(line)) {
      // An indented rule is within something else, such as a chat's message.
      if (
        RULE.test(written.trimEnd()) &&
        open?.block.role === "paragraph" &&
        open.text.lines === 0 &&
        open.text.length < WIDEST_WRAP
      )
        Object.assign(open.block, { role: "heading", level: line.startsWith("=") ? 1 : 2 });
      close();
      continue;
    }
    const [marker, indent] = [markerOf(line), written.search(/\S/)];
    if (marker || (open?.block.role === "item" && indent <= open.indent)) close();
    if (open) open.text.breakLine();
    else {
      open = { block: openBlock("paragraph", plainText(""), index + 1), text: new TextBuilder(), indent };
      if (marker) list.add(open.block, marker, indent);
      else list.end();
    }
    open.text.write(line.slice(marker?.length));
    if (line.length > WIDEST_WRAP) close();
  }
  close();
  return { document: { properties: [], blocks: outlined(blocks), firstLine: 1 }, problems: [] };
}
