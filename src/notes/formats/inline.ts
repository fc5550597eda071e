import type { Token } from "markdown-it";
import { percentDecoded } from "../../primitives/text.ts";
import { isAttachment } from "../paths.ts";
import { markdown, type NoteEnv } from "./markdown.ts";
import { type Passage, PassageBuilder } from "./passage.ts";

/** A `key:: value` line. */
export interface Field {
  name: string;
  value: string;
  /** Counted from 0 at the start of the block. */
  line: number;
}

const MARKUP = /[\n[*_`<&\\~]|%%|::|==/;
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:(?! )|\/\/|www\.)/i;
const NOT_A_NOTE = /:\/\/|^\s*(?:mailto|tel):\S/i;
const HIGHLIGHT = /(?<=\S)==|==(?=\S)/g;
const SPACING_TAG = /^<\/?(?:br|p|div|li|t[dhr]|h\d|summary)\b/i;
// A `#` that nothing follows is part of the name, as in C#.
const FRAGMENT = /#(?=[^\s#]).*/s;

/** Reads inline Markdown as plain text. Its `key:: value` lines are not text, and go to `fields`. */
export function readInline(written: string, env: NoteEnv = {}, fields: Field[] = []): Passage {
  const source = written.replace(/[^\S\n]{2,}|[^\S\n ]/g, " ");
  if (!MARKUP.test(source)) return { text: source.trim(), prose: source.trim(), references: [] };

  const tokens: Token[] = [];
  markdown.inline.parse(source, markdown, env, tokens);
  const passage = new PassageBuilder();
  let isMasked = false;
  for (const token of tokens) {
    switch (token.type) {
      case "text_special":
        // An escaped `#` starts no tag.
        passage.write(token.content, isMasked || (token.content === "#" && passage.isAtWordStart));
        break;
      case "text":
        passage.write(token.content.includes("==") ? token.content.replace(HIGHLIGHT, "") : token.content, isMasked);
        break;
      case "code_inline":
        passage.write(token.content, true);
        break;
      case "softbreak":
      case "hardbreak":
        passage.breakLine();
        break;
      case "html_inline":
        if (SPACING_TAG.test(token.content)) passage.write(" ");
        break;
      case "wikilink":
        writeWikilink(passage, token.content, token.markup === "!", env);
        break;
      case "link_open":
        isMasked = referTo(passage, String(token.attrGet("href")));
        break;
      case "link_close":
        isMasked = false;
        break;
      case "image":
        referTo(passage, String(token.attrGet("src")));
        break;
      case "field":
        fields.push({ name: token.info, value: token.content.trim(), line: passage.lines });
        break;
      case "inline_field":
        passage.append(typedAs(keyOf(token.info), readInline(token.content, { references: env.references })));
        break;
    }
  }
  return passage.build();
}

/** A property's name in snake case: `Works At` is `works_at`. */
export function keyOf(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("_") ?? name.trim()
  );
}

function typedAs(linkType: string, value: Passage): Passage {
  return { ...value, references: value.references.map((reference) => ({ ...reference, linkType })) };
}

function writeWikilink(passage: PassageBuilder, inside: string, isEmbed: boolean, env: NoteEnv): void {
  const [address = "", ...label] = inside.split(/\\?\|/);
  const target = address.replace(FRAGMENT, "").trim();
  if (isEmbed && isAttachment(target)) return;
  const definition = env.references?.[markdown.utils.normalizeReference(inside)];
  if (target && !NOT_A_NOTE.test(address)) passage.refer(target, "wikilink", definition && fileOf(definition.href));
  passage.write(label.join("|").trim() || target || address.slice(1), true);
}

/** Notes a Markdown link, and tells whether it stays inside the folder. */
function referTo(passage: PassageBuilder, destination: string): boolean {
  if (EXTERNAL.test(destination)) return false;
  // Logseq writes a link with its own text as `[text]([[Note]])`.
  const wikilink = /^\[\[(.+)\]\]$/.exec(destination)?.[1];
  const target = wikilink ?? fileOf(destination);
  if (target) passage.refer(target, wikilink ? "wikilink" : "markdown");
  return true;
}

function fileOf(destination: string): string {
  return percentDecoded(destination.replace(/#.*/s, ""));
}
