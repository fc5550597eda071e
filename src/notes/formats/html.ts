// HTML as a Document. It is only parsed: nothing is fetched or run, and no style sheet is applied.
import { DomHandler, DomUtils, Parser } from "htmlparser2";
import type { Block, Style } from "../document.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { plainText } from "../text.ts";
import { HtmlWriter } from "./html-writer.ts";
import { linkTo } from "./markdown/inline.ts";
import { openBlock, outlined } from "./outline.ts";
import type { Reading } from "./readers.ts";

type Node = DomHandler["dom"][number];
type Element = Extract<Node, { attribs: object }>;

const NO_TEXT = /^(?:title|script|style|template|noscript|svg|math|iframe|object|nav|button|select|textarea|rt|xml)$/;
// An avatar holds its owner's initial.
const DECORATION = /(?:^|\s)(?:icon|(?:user-)?avatar|headerlink)(?:\s|$)/i;
const HIDDEN_STYLE = /display\s*:\s*none/i;
const HEADING = /^h[1-6]$/;
const BLOCK =
  /^(?:p|div|section|article|main|header|footer|aside|blockquote|address|center|figure|figcaption|details|summary|form|fieldset|hr|dl|table|caption|t[dh])$/;
const LAYOUT = /^(?:table|[uod]l|h1|pre)$/;
const PARAGRAPH = /^(?:p|div|h[1-6])$/;
const TICKED = /(?:^|\s)(?:checked|checkbox-on)(?:\s|$)/;

export function readHtml(html: string): Reading {
  const tree = new Tree();
  new Parser(tree).end(html.normalize("NFC").replace(/\r\n?/g, "\n"));
  const writer = new HtmlWriter();
  for (const node of tree.dom) write(node, writer);
  const blocks = writer.finish();
  const title = DomUtils.findOne(({ name, parent }) => name === "title" && !isNamed(parent, /^svg$/), tree.dom);
  const name = title && DomUtils.textContent(title).replace(/\s+/g, " ").trim();
  if (name && !blocks.some(({ level, text }) => level === 1 || text === name))
    blocks.unshift({ ...openBlock("heading", plainText(name), null), level: 1 });
  return { document: { properties: [], blocks: outlined(blocks), firstLine: 1 }, problems: [] };
}

/** The parser's time grows with the square of the depth. */
class Tree extends DomHandler {
  override onopentag(name: string, attribs: Record<string, string>): void {
    checkLimit(this.tagStack.length, LIMITS.htmlDepth, "elements inside one another");
    super.onopentag(name, attribs);
  }
}

function write(node: Node, writer: HtmlWriter): void {
  if (node.type === "text") writer.write(node.data);
  if (!("attribs" in node) || isHidden(node)) return;
  const { name, attribs, children } = node;
  const inside = (): void => {
    for (const child of children) write(child, writer);
  };
  if (isChip(node) && isChip(node.prev)) writer.write(", ");
  const [box, style] = [boxOf(node), styleOf(name, attribs.href)];
  if (name === "br") writer.breakLine();
  else if (name === "li") writer.item(numberOf(node), box, inside);
  else if (box) writer.tick(box);
  else if (HEADING.test(name)) writer.heading(Number(name[1]), inside);
  else if (name === "tr" && isData(node)) writeRow(node, writer);
  else if (name === "pre") writer.preformatted(children.some((child) => isNamed(child, /^code$/)) ? undefined : inside);
  else if (name === "dt") writer.term(inside);
  else if (name === "dd") writer.definition(inside);
  else if (BLOCK.test(name) || LAYOUT.test(name)) writer.block(inside);
  else if (style) writer.marked(style, inside);
  else inside();
}

/** By list, the number of its next item. Counting each item's siblings would take quadratic time. */
const nextNumbers = new WeakMap<Element, number>();

function numberOf({ parent }: Element): string | undefined {
  if (!isNamed(parent, /^ol$/)) return undefined;
  const number = nextNumbers.get(parent) ?? (Number(parent.attribs.start) || 1);
  nextNumbers.set(parent, number + 1);
  return `${number}.`;
}

function writeRow(row: Element, writer: HtmlWriter): void {
  const cells = cellsOf(row);
  const headers = cells.filter(({ name }) => name === "th").length;
  // Word marks no header, and the first row mostly is one.
  const isFirst =
    !DomUtils.prevElementSibling(row) && !(row.parent && DomUtils.prevElementSibling(row.parent)?.name === "thead");
  writer.row(
    headers === cells.length || (headers === 0 && isFirst),
    cells.map((cell) => () => write(cell, writer)),
  );
}

/** A table may only lay out a page, or hold an item of the agenda in each row. Its cells are then read as ordinary text. */
function isData(row: Element): boolean {
  const cells = cellsOf(row);
  const hasText = (node: Node): boolean => DomUtils.textContent(node).trim() !== "";
  const isSimple = ({ children }: Element): boolean =>
    !DomUtils.existsOne(({ name }) => LAYOUT.test(name), children) &&
    children.filter((child) => isNamed(child, PARAGRAPH) && hasText(child)).length <= 1;
  return cells.length > 1 && cells.every(isSimple);
}

function cellsOf({ children }: Element): Element[] {
  return children.filter((child) => isNamed(child, /^t[dh]$/));
}

function isNamed(node: Node | null, names: RegExp): node is Element {
  return node !== null && "attribs" in node && names.test(node.name);
}

/** One of a property's people or values in Notion, which only a style sheet sets apart. */
function isChip(node: Node | null): boolean {
  return isNamed(node, /^span$/) && /^(?:user|selected-value)(?:\s|$)/.test(node.attribs.class ?? "");
}

function isHidden({ name, attribs }: Element): boolean {
  if (NO_TEXT.test(name) || "hidden" in attribs || HIDDEN_STYLE.test(attribs.style ?? "")) return true;
  return /^(?:span|i|a)$/.test(name) && (DECORATION.test(attribs.class ?? "") || attribs["aria-hidden"] === "true");
}

/** A form's checkbox, Notion's, or an item of Confluence's list of tasks. */
function boxOf({ name, attribs, children }: Element): Block["box"] {
  const isBox =
    (name === "input" && attribs.type?.toLowerCase() === "checkbox") ||
    (children.length === 0 && /\bcheckbox-(?:on|off)\b/.test(attribs.class ?? "")) ||
    (name === "li" && "data-inline-task-id" in attribs);
  if (!isBox) return undefined;
  return "checked" in attribs || TICKED.test(attribs.class ?? "") ? "ticked" : "empty";
}

function styleOf(name: string, href: string | undefined): Style | undefined {
  if (name === "b" || name === "strong") return { kind: "bold" };
  if (name === "s" || name === "del" || name === "strike") return { kind: "struck" };
  if (name === "code") return { kind: "code" };
  return name === "a" && href ? linkTo(href.trim()) : undefined;
}
