// markdown-it, taught what note-taking apps add to Markdown.
import MarkdownIt, { type Env, type StateBlock, type StateInline, type Token } from "markdown-it";

/** What the rules share while they read one note. */
export interface NoteEnv extends Env {
  /** Whether a `key:: value` line may occur in this block. */
  hasFields?: boolean;
  /** Whether a later block could close a `%%` comment that this one opens. */
  canCloseComment?: boolean;
  /** Set when a block ends inside a `%%` comment. */
  isInComment?: boolean;
}

// `[[1]](https://…)` is a citation: an ordinary link whose text is in brackets.
const WIKILINK = /(!?)\[\[([^[\]\n]{1,1000})\]\](?!\((?:https?:|#))/y;
// The space after `::` tells a field from `std::vector`.
const FIELD =
  /(?:\*\*)?([\p{L}\p{N}][\p{L}\p{M}\p{N} _./-]{0,60})(?:\*\*)?::(?:\*\*)?(?= |$|\[\[)(.*?)(?=%%|<!--|$)/muy;
const INLINE_FIELD =
  /[[(]([\p{L}\p{N}][\p{L}\p{M}\p{N} _./-]{0,60})::(?= |\[\[)((?:\[\[[^[\]\n]{1,200}\]\]|\[[^[\]\n]{0,200}\]|\([^()\n]{0,200}\)|[^[\]()\n]){1,300})[\])](?!\()/uy;
// What the parser would take for plain text, up to an opening parenthesis.
const BEFORE_PARENTHESIS = /\(?[^\n!#$%&*+\-:<=>@[\\\]^_`{}~(]*(?=\()/y;
const FOOTNOTE_MARK = /\[\^[^\s[\]]{1,100}\]/y;
const FOOTNOTE = new RegExp(`${FOOTNOTE_MARK.source}:`, "y");
const CODE_ELEMENT = /<code>(.{0,1000}?)<\/code>/isy;

export const markdown = new MarkdownIt({ html: true });
markdown.block.ruler.before("reference", "footnote", footnote, { alt: ["paragraph", "reference"] });
markdown.inline.ruler.before("text", "field", field);
markdown.inline.ruler.before("text", "inline_field", inlineField);
markdown.inline.ruler.before("link", "wikilink", wikilink);
markdown.inline.ruler.before("autolink", "code_element", codeElement);
markdown.inline.ruler.after("link", "footnote_mark", footnoteMark);
markdown.inline.ruler.push("comment", comment);
markdown.inline.State = class extends MarkdownIt.StateInline {
  // Half of all tokens are plain text, and `new Token` takes many times as long as an object with what rules read of it.
  override pushPending(): Token {
    const token = { type: "text", content: this.pending, nesting: 0, level: this.pendingLevel } as Token;
    this.tokens.push(token);
    this.pending = "";
    return token;
  }
};
// Nothing is rendered, so a destination is kept as it was written.
markdown.normalizeLink = (url) => url;
markdown.validateLink = () => true;

function matchAt(pattern: RegExp, state: StateInline): RegExpExecArray | undefined {
  pattern.lastIndex = state.pos;
  const match = pattern.exec(state.src);
  return match && pattern.lastIndex <= state.posMax ? match : undefined;
}

/** `[[target|text]]`, or with `!` in `markup` an embed. */
function wikilink(state: StateInline, silent: boolean): boolean {
  const match = matchAt(WIKILINK, state);
  if (!match) return false;
  if (!silent) Object.assign(state.push("wikilink", "", 0), { markup: match[1], content: match[2] });
  state.pos += match[0].length;
  return true;
}

/** `[^1]: text` as a paragraph. Markdown alone would take it for the definition of a link. */
function footnote(state: StateBlock, line: number, _endLine: number, silent: boolean): boolean {
  FOOTNOTE.lastIndex = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  if (!FOOTNOTE.test(state.src)) return false;
  if (silent) return true;
  const content = state.src.slice(FOOTNOTE.lastIndex, state.eMarks[line]);
  state.line = line + 1;
  state.push("paragraph_open", "p", 1);
  Object.assign(state.push("inline", "", 0), { content, map: [line, state.line] });
  state.push("paragraph_close", "p", -1);
  return true;
}

/** `[^1]`, which leaves no token. */
function footnoteMark(state: StateInline): boolean {
  const match = matchAt(FOOTNOTE_MARK, state);
  if (match) state.pos += match[0].length;
  return match !== undefined;
}

/** `<code>…</code>`, which is code as much as a span in backticks is. */
function codeElement(state: StateInline, silent: boolean): boolean {
  const match = matchAt(CODE_ELEMENT, state);
  if (!match) return false;
  if (!silent) state.push("code_inline", "code", 0).content = markdown.utils.unescapeAll(match[1] ?? "");
  state.pos += match[0].length;
  return true;
}

/** A line of the form `key:: value`, with the key in `info`. */
function field(state: StateInline, silent: boolean): boolean {
  if (!state.env.hasFields || silent || state.pending) return false;
  if (state.tokens.length > 0 && !state.tokens.at(-1)?.type.endsWith("break")) return false;
  const match = matchAt(FIELD, state);
  if (!match) return false;
  Object.assign(state.push("field", "", 0), { info: match[1], content: match[2] });
  state.pos += match[0].length;
  return true;
}

/** Dataview's `[key:: value]` or `(key:: value)` inside a line, with the key in `info`. */
function inlineField(state: StateInline, silent: boolean): boolean {
  if (!state.env.hasFields || silent) return false;
  const match = matchAt(INLINE_FIELD, state);
  // The parser does not stop at a parenthesis by itself, so it is led up to each.
  const length = (match ?? matchAt(BEFORE_PARENTHESIS, state))?.[0].length ?? 0;
  if (match) Object.assign(state.push("inline_field", "", 0), { info: match[1], content: match[2] });
  else state.pending += state.src.slice(state.pos, state.pos + length);
  state.pos += length;
  return length > 0;
}

/** `%% … %%`, which leaves no token. */
function comment(state: StateInline, silent: boolean): boolean {
  const { src, pos, env } = state;
  if (!src.startsWith("%%", pos)) return false;
  const close = src.indexOf("%%", pos + 2);
  if (close >= 0) {
    state.pos = close + 2;
    return true;
  }
  // "100%% sure" must not hide everything up to the next comment.
  if (!env.canCloseComment || /\S/.test(src.charAt(pos - 1))) return false;
  if (!silent) env.isInComment = true;
  state.pos = src.length;
  return true;
}
