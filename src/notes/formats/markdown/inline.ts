import type { Token } from "markdown-it";
import { percentDecoded } from "../../../primitives/text.ts";
import type { Link, Text } from "../../document.ts";
import { keyOf, plainText, TextBuilder } from "../../text.ts";
import { isAttachment } from "../attachments.ts";
import { markdown, type NoteEnv } from "./syntax.ts";

/** A `key:: value` line. */
export interface Field {
  name: string;
  value: string;
  /** Counted from 0 at the start of the block. */
  line: number;
}

const MARKUP = /[[*_`<&\\~]|%%|::|==/;
const ODD_SPACE = /[^\S\n ]/;
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:(?! )|\/\/|www\.)/i;
const NOT_A_NOTE = /:\/\/|^\s*(?:mailto|tel):\S/i;
const HIGHLIGHT = /(?<=\S)==|==(?=\S)/g;
const SPACING_TAG = /^<\/?(?:br|p|div|li|t[dhr]|h\d|summary)\b/i;
// A `#` that nothing follows is part of the name, as in C#.
const FRAGMENT = /#(?=[^\s#]).*/s;
const STRUCK = /~~[^~]+~~/g;
const CODE = { kind: "code" } as const;

/** Reads inline Markdown. Its `key:: value` lines are not text, and go to `fields`. */
export function readInline(written: string, env: NoteEnv = {}, fields: Field[] = []): Text {
  const source = written.includes("  ") || ODD_SPACE.test(written) ? written.replace(/[^\S\n]+/g, " ") : written;
  if (!MARKUP.test(source)) return source.includes("\n") ? plainLines(source) : plainText(source.trim());

  const tokens: Token[] = [];
  markdown.inline.parse(source, markdown, env, tokens);
  const text = new TextBuilder();
  for (const token of tokens) {
    switch (token.type) {
      case "text_special":
        // An escaped `#` starts no tag.
        text.write(token.content, token.content === "#" && text.isAtWordStart ? CODE : undefined);
        break;
      case "text":
        text.write(token.content.includes("==") ? token.content.replace(HIGHLIGHT, "") : token.content);
        break;
      case "code_inline":
        text.write(token.content, CODE);
        break;
      case "softbreak":
      case "hardbreak":
        text.breakLine();
        break;
      case "html_inline":
        if (SPACING_TAG.test(token.content)) text.write(" ");
        break;
      case "wikilink":
        writeWikilink(text, token.content, token.markup === "!", env);
        break;
      case "strong_open":
      case "s_open":
        text.open({ kind: token.type === "s_open" ? "struck" : "bold" });
        break;
      case "link_open":
        text.open(linkTo(String(token.attrGet("href")), token.markup === "autolink"));
        break;
      case "strong_close":
      case "s_close":
      case "link_close":
        text.close();
        break;
      case "image":
        text.write("", linkTo(String(token.attrGet("src"))));
        break;
      case "field":
        fields.push({ name: token.info, value: token.content.trim(), line: text.lines });
        break;
      case "inline_field":
        text.append(inField(keyOf(token.info), readInline(token.content, { references: env.references })));
        break;
    }
  }
  return withLooseStrikes(text.build());
}

function plainLines(source: string): Text {
  const text = new TextBuilder();
  for (const [index, line] of source.split("\n").entries()) {
    if (index > 0) text.breakLine();
    text.write(line);
  }
  return text.build();
}

/** Markdown leaves `~~Ann ~~` as it is, because of the space, but its writer struck it out. */
function withLooseStrikes(read: Text): Text {
  if (!read.text.includes("~~")) return read;
  const loose = Array.from(read.text.matchAll(STRUCK), ({ 0: { length }, index }) => {
    return { kind: "struck", start: index + 2, end: index + length - 2 } as const;
  });
  return { ...read, marks: [...read.marks, ...loose] };
}

function inField(field: string, value: Text): Text {
  return { ...value, marks: value.marks.map((mark) => (mark.kind === "link" ? { ...mark, field } : mark)) };
}

function writeWikilink(text: TextBuilder, inside: string, isEmbed: boolean, env: NoteEnv): void {
  const [address = "", ...label] = inside.split(/\\?\|/);
  const name = address.replace(FRAGMENT, "").trim();
  if (isEmbed && isAttachment(name)) return;
  const definition = env.references?.[markdown.utils.normalizeReference(inside)];
  const [target, definedAs] = [NOT_A_NOTE.test(address) ? "" : name, definition && fileOf(definition.href)];
  text.write(label.join("|").trim() || name || address.slice(1), { kind: "link", form: "wikilink", target, definedAs });
}

export function linkTo(destination: string, isAddress = false): Link {
  if (EXTERNAL.test(destination)) return { kind: "link", form: "url", target: destination, isAddress };
  // Logseq writes a link with its own text as `[text]([[Note]])`.
  const wikilink = /^\[\[(.+)\]\]$/.exec(destination)?.[1];
  return { kind: "link", form: wikilink ? "wikilink" : "markdown", target: wikilink ?? fileOf(destination) };
}

function fileOf(destination: string): string {
  return percentDecoded(destination.replace(/#.*/s, ""));
}
