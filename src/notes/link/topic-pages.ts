// Topics as pages.
import type { Mentions } from "../../mirror/mentions.ts";
import { fold } from "../../primitives/text.ts";
import { personKey } from "../annotate/names.ts";
import { HAS_CJK, isIdentifier, singular, topicKey } from "../annotate/phrases.ts";
import { guidOf } from "../ids.ts";
import { shortFormsOf } from "./identities.ts";
import type { StatedLinks } from "./links.ts";
import type { Page } from "./model.ts";
import { unwrittenPage } from "./pages.ts";
import { isPerson } from "./people.ts";
import type { Resolver } from "./resolver.ts";
import type { LinkedTopic } from "./topic-links.ts";

const DEFINES = [" is a ", " is an ", " is the ", " are the ", " means ", "란 ", "とは"];
const LONGEST_DESCRIPTION = 300;
const MENTIONS_TRIED = 20;

/** Gives each topic a page among `pages`, and gives its links. A page that has its name already takes its place. */
export function addTopics(topics: LinkedTopic[], pages: Map<string, Page>, resolver: Resolver): StatedLinks[] {
  if (topics.length === 0) return [];
  const all = [...pages.values()];
  const written = new Map(
    all.flatMap((page) => (page.note ? [...page.note.aliases, page.name] : []).map((name) => [topicKey(name), page])),
  );
  const partsOfNames = new Set(
    all
      .filter(isPerson)
      .flatMap(({ name }) => [...name.split(" "), ...shortFormsOf(name)])
      .map(personKey),
  );
  const byKey = new Map<string, Page>();
  for (const { key, names } of topics) {
    const known = resolver.existing(names) ?? written.get(key);
    const [first = ""] = names;
    if (known ? isPerson(known) : partsOfNames.has(personKey(first))) continue;
    const page =
      known ??
      unwrittenPage(
        first.replace(/^\p{Ll}(?=\p{Ll}{3})/u, (initial) => initial.toUpperCase()),
        guidOf("page", "", "topic", key),
      );
    if (!page.note && !page.kind) Object.assign(page, { isTopic: true, spellings: names });
    page.isOnAgendas = page.isTopic || page.note !== undefined;
    pages.set(page.guid, page);
    byKey.set(key, page);
  }

  return topics.flatMap(({ key, discussedWith, speakers }) => {
    const page = byKey.get(key);
    if (!page) return [];
    const others = discussedWith.flatMap((other) => byKey.get(other) ?? []).filter((other) => other !== page);
    const people = speakers.flatMap((guid) => pages.get(guid) ?? []);
    return [
      { source: page, typed: others.map((other): [string, Page] => ["discussed_with", other]), untyped: [] },
      ...people.map((source): StatedLinks => ({ source, typed: [["spoke_on", page]], untyped: [] })),
    ];
  });
}

/** What prose may call a topic: each spelling in the singular and the plural, and with spaces or hyphens. */
export function formsOf({ name, spellings, note }: Page): string[] {
  const forms = [name, ...(note?.aliases ?? []), ...spellings].flatMap((spelling) => {
    const numbers =
      HAS_CJK.test(spelling) || /\d$/.test(spelling)
        ? [spelling]
        : [spelling, singular(spelling), `${singular(spelling)}s`];
    const joints = isIdentifier(spelling) ? [" ", "-", ""] : [" ", "-"];
    return numbers.flatMap((form) => [form, ...joints.map((joint) => form.replace(/[ -]/g, joint))]);
  });
  // The finder ignores case, except in the shortest names.
  return [...new Map(forms.reverse().map((form) => [form.length > 3 ? fold(form) : form, form])).values()].reverse();
}

/** The earliest sentence that says what the topic is, if any does. */
export function topicDescriptionOf(page: Page, mentions: Mentions): string | null {
  const openings = [...new Set(formsOf(page).map(fold))].flatMap((form) => DEFINES.map((verb) => form + verb));
  const sentences = mentions
    .holding(page.guid, openings, MENTIONS_TRIED)
    .flatMap((text) => text.split(/(?<=[.!?:]) |(?<=。)/));
  const defines = (sentence: string): boolean =>
    sentence.length <= LONGEST_DESCRIPTION &&
    /[.。]$/.test(sentence) &&
    openings.some((opening) =>
      fold(sentence)
        .replace(/^(?:the|an?) /, "")
        .startsWith(opening),
    );
  return sentences.find(defines) ?? null;
}
