import fc from "fast-check";
import { expect, test } from "vitest";
import { isWikiError } from "../../src/errors.ts";
import { DAY, skipWithFiles } from "../safety/later.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { KEY } from "../support/upstream.ts";
import { stamp, TestWiki } from "../support/wiki.ts";
import { gatewayOn, unlimitedUpstream } from "./synced.ts";

const [FRESH, FIVE_MINUTES, MAX_AGE] = [10, 300, 900];
const GUIDS = ["a", "b", "c", "d", "e"];
/** Stands beside the pages' guids, for the texts of the whole wiki. */
const ALL = "all";
const guid = fc.constantFrom(...GUIDS);

/** How soon each kind of change must show. No row shows the last four, so only `--max-age` bounds them. */
const WITHIN = {
  mention: FRESH,
  link: FRESH,
  unlink: FRESH,
  note: FIVE_MINUTES,
  quiet: FIVE_MINUTES,
  withdraw: FIVE_MINUTES,
  delete: FIVE_MINUTES,
  loneNote: FIVE_MINUTES,
  dropLoneNote: FIVE_MINUTES,
  newSummary: FIVE_MINUTES,
  correct: MAX_AGE,
  correctAside: MAX_AGE,
  correctSummary: MAX_AGE,
  nameSpeaker: MAX_AGE,
};

const step = fc.oneof(
  {
    weight: 7,
    arbitrary: fc.record({
      ask: guid,
      way: fc.constantFrom("page", "page", "list", "about", "search", "search"),
      isPartial: fc.boolean(),
    }),
  },
  { weight: 4, arbitrary: fc.record({ skip: fc.constantFrom(1, 11, 11, 11, 70, 301, 301, 901, 901, 7 * DAY) }) },
  {
    weight: 7,
    arbitrary: fc.record({
      change: fc.constantFrom(...Object.keys(WITHIN), "mention", "note", "note", "withdraw", "correct", "correct"),
      guid,
      other: guid,
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      fail: fc.constantFrom(
        "pages",
        "mentions",
        "pages/a",
        "paragraphs",
        "summaries",
        "none",
        "none",
        "none",
        "none",
        "none",
      ),
    }),
  },
  { weight: 1, arbitrary: fc.record({ restart: fc.constantFrom("clean", "kill") }) },
);

const FIELDS = `guid links(first: 50) { edges { link { guid } } }
  mentions(first: 50, orderBy: OLDEST) { nodes { text passage { text } } }`;
const PASSAGES = "{ nodes { text speakerName } caveats { code } } sync { isComplete hasWholeNotes notice }";
const SELECTIONS = {
  page: (asked) => `page(guid: "${asked}") { ${FIELDS} }`,
  list: () => `pages(orderBy: MOST_MENTIONED) { nodes { ${FIELDS} } }`,
  about: (asked) => `passages(about: ["${asked}"], first: 200) ${PASSAGES}`,
  search: () => `passages(text: "text", first: 200) ${PASSAGES}`,
};

const turn = (text: string, speaker?: string | null) => (speaker ? `${speaker}: ${text}` : text);

/** A wiki, what the key may see of it, and what has changed too lately to have to show. */
class Truth {
  readonly wiki = Object.assign(new TestWiki(), { mentionsInPage: 2 });
  readonly #withdrawn = new Set<number>();
  /** Each page's rows so far. */
  readonly #rows = new Set<string>();
  /** By page, the facts that have come or gone, with when and how soon that must show. */
  readonly #moved: { guid: string; fact: string; at: number; within: number }[] = [];

  constructor() {
    for (const page of GUIDS) this.wiki.add(page);
    for (const [n, page] of GUIDS.entries()) this.#apply("note", page, GUIDS[(n + 1) % GUIDS.length], 1000 + n);
    for (const page of GUIDS) this.#rows.add(this.#rowOf(page));
  }

  readonly sees = ({ noteId }) => !this.#withdrawn.has(noteId);

  mentionsOf(guid: string) {
    return this.wiki.pages.get(guid)?.mentions.filter(this.sees) ?? [];
  }

  /** A page's guid, links and texts, or every text that a passage may have. */
  factsOf(guid: string): string[] {
    if (guid === ALL) return [...this.textsOf(GUIDS), ...this.turns(), ...this.summaries()];
    const page = this.wiki.pages.get(guid);
    return page ? [guid, ...page.links.map((link) => link.guid), ...this.textsOf([guid])] : [];
  }

  textsOf(guids: string[]) {
    return [...new Set(guids.flatMap((guid) => this.mentionsOf(guid)).map(({ extractedText }) => extractedText))];
  }

  /** Those of every note, tied or not. */
  turns() {
    const paragraphs = [...this.wiki.notes.values()].filter(this.sees).flatMap(({ paragraphs }) => paragraphs);
    return paragraphs.flatMap(
      ({ text, segments }) => segments?.map((one) => turn(one.content, one.personName)) ?? text,
    );
  }

  summaries() {
    return [...this.wiki.notes.values()].filter(this.sees).map(({ summaries }) => summaries.at(-1).content);
  }

  /** The facts that an answer may have either way, if it was asked for at `time`. */
  unsettled(guid: string, time: number, leastSeconds = 0) {
    const isRecent = ({ at, within }) => at + Math.max(within, leastSeconds) * 1000 >= time;
    return new Set(this.#moved.filter((moved) => moved.guid === guid && isRecent(moved)).map(({ fact }) => fact));
  }

  change(kind: string, guid: string, other: string, serial: number) {
    const scopes = [...GUIDS, ALL];
    const [before, rows] = [scopes.map((scope) => this.factsOf(scope)), GUIDS.map((page) => this.#rowOf(page))];
    this.#apply(kind, guid, other, serial);
    for (const page of GUIDS.filter((page, n) => this.wiki.pages.has(page) && this.#rowOf(page) !== rows[n])) {
      // A count that goes up and down again would hide both changes, and the bounds above would not hold.
      while (this.#rows.has(this.#rowOf(page))) {
        skipSeconds(1);
        this.wiki.touch(page);
      }
      this.#rows.add(this.#rowOf(page));
    }
    for (const [n, guid] of scopes.entries()) {
      const after = this.factsOf(guid);
      for (const fact of [...before[n], ...after].filter((fact) => before[n].includes(fact) !== after.includes(fact)))
        this.#moved.push({ guid, fact, at: Date.now(), within: WITHIN[kind] });
    }
  }

  #apply(kind: string, guid: string, other: string, serial: number) {
    const { wiki } = this;
    const text = `text ${serial}`;
    const ends = [...new Set([guid, other])].filter((end) => wiki.pages.has(end));
    const [link] = wiki.page(guid).links;
    const [mention] = this.mentionsOf(guid);
    const notes = [...wiki.notes.values()].filter(this.sees);
    const note = notes[serial % notes.length];
    const lone = notes.find(({ title }) => title === "Lone");
    if (kind === "delete") wiki.remove(guid);
    else if (kind === "correct" && mention) wiki.correct(mention.extractedText, text);
    else if (kind === "correctAside" && note) note.paragraphs[1].segments[0].content = `${text} aside`;
    else if (kind === "correctSummary" && note) note.summaries.at(-1).content = `${text} in short`;
    else if (kind === "nameSpeaker" && note) wiki.nameSpeaker(note.noteId, "SPEAKER_1", `Guest ${serial}`);
    else if (kind === "loneNote") this.#record(serial, []).title = "Lone";
    else if (kind === "dropLoneNote" && lone) wiki.notes.delete(lone.guid);
    else if (kind === "withdraw" && mention) this.#withdrawn.add(mention.noteId);
    else if (kind === "mention" || kind === "quiet") wiki.mention(guid, text, serial);
    else if (kind === "note") this.#record(serial, ends);
    else if (kind === "newSummary" && note) {
      wiki.summarize(note.noteId, `${text} in short`);
      note.updatedAt = stamp(Date.parse(note.updatedAt) + 1000);
    } else if (kind === "link" && wiki.pages.has(other)) {
      wiki.link(guid, other);
      for (const end of ends) wiki.touch(end);
    } else if (kind === "unlink" && link) {
      for (const end of [link.sourcePageGuid, link.targetPageGuid])
        wiki.touch(end, { links: wiki.page(end).links.filter((own) => own !== link) });
    }
    if (kind === "mention") wiki.touch(guid);
  }

  #rowOf(guid: string) {
    return `${guid} ${this.wiki.pages.get(guid)?.updatedAt} ${this.mentionsOf(guid).length}`;
  }

  /** A note that names these pages, with a paragraph of two speakers and a summary. */
  #record(serial: number, pages: string[]) {
    const text = `text ${serial}`;
    const note = this.wiki.note(serial, Date.now(), [[text, ...pages], [`${text} aside ${text} reply`]]);
    this.wiki.diarize(serial, 1, [
      [`${text} aside`, "SPEAKER_0", "Host"],
      [`${text} reply`, "SPEAKER_1"],
    ]);
    this.wiki.summarize(serial, `${text} in short`);
    return note;
  }
}

/** Every link and text that an answer shows must have been true, and every one that it lacks untrue, within the bounds. */
async function play(steps, wholeNotes: boolean) {
  const truth = new Truth();
  const upstream = await unlimitedUpstream(truth.wiki);
  upstream.keys.get(KEY).sees = truth.sees;
  const options = { dataDir: tempFolder({}), maxAgeSeconds: MAX_AGE, wholeNotes };
  let gateway = await gatewayOn(upstream, options);
  let failing = "none";
  upstream.intercept = ({ route }, reply) => route.endsWith(failing) && Object.assign(reply, { body: "garbled" });
  // With a route failing, a whole-wiki field may wait out its three seconds. So a run asks only this many.
  let slowAsks = 1;

  for (const [index, { ask, way, isPartial, skip, change, guid, other, fail, restart }] of steps.entries()) {
    if (skip) skipSeconds(skip);
    if (fail) failing = fail;
    if (restart) {
      // A gateway that is never closed leaves its file as a kill does, and shares it as another process would.
      if (restart === "clean") await gateway.close();
      skipWithFiles(options.dataDir, 0);
      gateway = await gatewayOn(upstream, options);
    }
    if (change && truth.wiki.pages.has(guid)) truth.change(change, guid, other, index + 1);
    const isWhole = way === "about" || way === "search";
    if (!ask || (isWhole && failing !== "none" && !(isPartial && slowAsks-- > 0))) continue;

    const askedAt = Date.now();
    const query = `{ workspace(partial: ${isPartial}) { ${SELECTIONS[way](ask)} } }`;
    const { data, errors = [] } = await gateway.ask(query);
    expect(errors.filter((error) => !isWikiError(error))).toEqual([]);
    if (errors.length > 0) {
      const isExplained = failing !== "none" || (isWhole && !isPartial) || truth.wiki.pages.size < GUIDS.length;
      expect(isExplained, JSON.stringify(errors)).toBe(true);
      continue;
    }
    const where = `step ${index}: ${query}`;
    const settled = (facts: string[], scope: string, leastSeconds = 0) => {
      const unsettled = truth.unsettled(scope, askedAt, leastSeconds);
      return facts.filter((fact) => !unsettled.has(fact)).sort();
    };
    // While the listing fails, nothing can be known to be out of date.
    const untrue = (texts: string[], scope: string) =>
      settled(texts, scope, failing === "pages" ? MAX_AGE : 0).filter((text) => !truth.factsOf(scope).includes(text));

    if (isWhole) {
      const { passages, sync } = data.workspace;
      const shown = passages.nodes.map(({ text, speakerName }) => turn(text, speakerName));
      const scope = way === "about" ? ask : ALL;
      expect(untrue(shown, scope), where).toEqual([]);
      if (passages.caveats.length > 0 || !sync.isComplete) continue;
      expect(shown, where).toEqual([...new Set(shown)]);
      // Where no note is tied, a search takes the listed notes alone.
      const due = sync.notice?.includes("could be tied") ? [] : truth.textsOf(way === "about" ? [ask] : GUIDS);
      if (way === "search" && sync.hasWholeNotes) due.push(...truth.turns(), ...(sync.notice ? [] : truth.summaries()));
      expect(shown, where).toEqual(expect.arrayContaining(settled(due, scope)));
    } else {
      const { page = data.workspace.pages?.nodes.find((node) => node.guid === ask) } = data.workspace;
      const mentions = page?.mentions.nodes ?? [];
      const shown = page ? [ask, ...page.links.edges.map(({ link }) => link.guid)] : [];
      shown.push(...mentions.map(({ text }) => text));
      expect(settled(shown, ask), where).toEqual(settled(truth.factsOf(ask), ask));
      const paragraphs = mentions.flatMap(({ passage }) => passage?.text ?? []);
      expect(untrue(paragraphs, ALL), where).toEqual([]);
    }
  }
}

test.each([true, false])(
  "with wholeNotes %s, every answer matches the upstream within the bounds, through changes, faults, pauses and restarts",
  { timeout: 180_000 },
  async (wholeNotes) => {
    const runs = fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 80 }), (steps) => play(steps, wholeNotes));
    await fc.assert(runs, { seed: wholeNotes ? 7 : 8, numRuns: 8, endOnFailure: true });
  },
);
